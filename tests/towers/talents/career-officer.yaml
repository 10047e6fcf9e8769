seen-it-all:
  combatants:
    hero: {profile: hero, class: career-officer, rank: 1, at: [5, 5], weapons: [knife], stun: 10, flat_footed: false}
    ally: {profile: hero, at: [15, 5], weapons: [knife], stun: 12, flat_footed: false}
    foe: {profile: foe, at: [6, 5]}
  steps:
    - {do: start, phases: {foe: 0, hero: 90, ally: 90}}
    - {do: combat-move, actor: foe, to: [8, 5]}
    - {do: opportunity-attack, actor: hero, expect: {result: {attack: {cards: 2}}, state: {combatants: {hero: {stun: 10}}}}}
    - &beside {do: set, actor: foe, at: [15, 6]}
    - &away {do: combat-move, actor: foe, to: [15, 8]}
    - {do: opportunity-attack, actor: ally, expect: {result: {attack: {cards: 2}}, state: {combatants: {ally: {stun: 17}}}}}
    # An ordinary attack gains nothing.
    - *beside
    - {do: attack, actor: ally, target: foe, overrule: true, expect: {result: {attack: {cards: 1}}, state: {combatants: {ally: {stun: 17}}}}}
    - {do: set, actor: hero, at: [14, 6]}
    - {do: attack, actor: hero, target: foe, overrule: true, expect: {result: {attack: {cards: 1}}}}
    # 11 spaces is too far.
    - {do: set, actor: hero, at: [4, 5]}
    - *away
    - {do: opportunity-attack, actor: ally, expect: {result: {attack: {cards: 1}}, state: {combatants: {ally: {stun: 17}}}}}

form-a-line:
  combatants:
    hero: {profile: hero, class: career-officer, rank: 2, at: [5, 5]}
    ally: {profile: hero, at: [14, 5]}
    foe: {profile: foe, at: [16, 5]}
  steps:
    - {do: start, phases: {hero: 0, foe: 90, ally: 90}}
    - {do: form-a-line, actor: hero, at: [16, 5], expect: {refused: out-of-range}}
    - {do: form-a-line, actor: hero, at: [15, 5], expect: {state: {up: hero, phase: 0}}}
    # Nobody stands on the square yet.
    - {do: damage, targets: [ally], stun: 3, expect: {state: {combatants: {ally: {stun: 17}}}}}
    - {do: set, actor: ally, at: [15, 5]}
    - {do: set, actor: hero, at: [13, 5]}
    - {do: damage, targets: [ally, hero, foe], stun: 3, expect: {state: {combatants: {ally: {stun: 15}, hero: {stun: 17}, foe: {stun: 96}}}}}
    - {do: set, actor: hero, at: [14, 5]}
    - {do: damage, targets: [hero], stun: 3, expect: {state: {combatants: {hero: {stun: 15}}}}}

stop-laying-about:
  combatants:
    hero: {profile: hero, class: career-officer, rank: 3, at: [5, 5], weapons: [pistol]}
    ally: {profile: hero, at: [16, 5], conditions: [prone]}
    foe: {profile: foe, at: [5, 9], conditions: [prone]}
  steps:
    - {do: start, phases: {hero: 0, foe: 90, ally: 90}}
    - {do: stop-laying-about, actor: hero, target: ally, expect: {refused: out-of-range}}
    - {do: stop-laying-about, actor: hero, target: foe, expect: {refused: not-allowed}}
    - {do: set, actor: ally, at: [15, 5]}
    - do: stop-laying-about
      actor: hero
      target: ally
      expect: {state: {up: hero, phase: 0, combatants: {ally: {next: 90, conditions: {prone: null}}}}}
    - {do: attack, actor: hero, target: foe, expect: {result: {cost: 4}}}
    - {do: reload, actor: hero, expect: {result: {cost: 5}}}
    - {do: set, actor: hero, rank: 2}
    - {do: stop-laying-about, actor: hero, target: ally, expect: {refused: missing-trait}}

you-will-hold:
  combatants:
    hero: {profile: hero, class: career-officer, rank: 4, at: [5, 5]}
    ally: {profile: hero, at: [15, 5]}
    foe: {profile: foe, at: [10, 9], powers: [terror, lure, dart]}
  steps:
    - {do: start, phases: {foe: 0, hero: 90, ally: 90}}
    - {do: terror, actor: foe, target: hero, expect: &immune {result: {power: {targets: [{immune: You Will Hold!}]}}}}
    - {do: lure, actor: foe, target: hero, expect: *immune}
    - {do: dart, actor: foe, target: hero, expect: &one-card {result: {power: {targets: [{defense: {flip: {count: 1}}}]}}}}
    - {do: terror, actor: foe, target: ally, expect: &two-cards {result: {power: {targets: [{defense: {flip: {count: 2}}}]}}}}
    - {do: lure, actor: foe, target: ally, expect: *two-cards}
    - {do: dart, actor: foe, target: ally, expect: *one-card}
    - {do: set, actor: ally, at: [16, 5]}
    - {do: terror, actor: foe, target: ally, expect: *one-card}

lungs-of-steel:
  combatants:
    hero: {profile: hero, class: career-officer, rank: 5, at: [5, 5], powers: [dart]}
    ally: {profile: hero, at: [25, 5], weapons: [knife], conditions: [prone], flat_footed: false}
    foe: {profile: foe, at: [36, 5], powers: [terror]}
  steps:
    - {do: start, phases: {hero: 0, foe: 1, ally: 90}}
    - {do: stop-laying-about, actor: hero, target: ally}
    - {do: form-a-line, actor: hero, at: [26, 5], expect: {refused: out-of-range}}
    - {do: form-a-line, actor: hero, at: [25, 5]}
    # It does nothing for other powers.
    - {do: dart, actor: hero, target: foe, expect: {refused: out-of-range}}
    - {do: other, actor: hero, label: Waits, cost: 80}
    - {do: terror, actor: foe, target: ally, expect: {result: {power: {targets: [{defense: {flip: {count: 2}}}]}}}}
    - {do: set, actor: foe, at: [26, 5]}
    - {do: combat-move, actor: foe, to: [28, 5]}
    - {do: opportunity-attack, actor: ally, expect: {result: {attack: {cards: 2}}}}
    - {do: set, actor: ally, at: [26, 5]}
    - {do: terror, actor: foe, target: ally, expect: {result: {power: {targets: [{defense: {flip: {count: 1}}}]}}}}

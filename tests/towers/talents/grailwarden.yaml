grailwarden-1:
  combatants:
    hero: {profile: hero, class: grailwarden, rank: 1, at: [5, 5], weapons: [pistol]}
    foe: {profile: foe, at: [6, 5], flat_footed: false}
    other: {profile: foe, at: [6, 6], flat_footed: false}
  steps:
    - {do: start, phases: {hero: 0, foe: 90, other: 90}, expect: {state: {combatants: {hero: {mana_left: {neutral: 1}}}}}}
    - {do: wardens-mark, actor: hero, target: foe, expect: {state: {up: hero, phase: 0, combatants: {hero: {mana: 0}}}}}
    - {do: wardens-mark, actor: hero, target: other, expect: {refused: not-allowed}}
    # The unmarked one still strikes, even when the shot is at the marked one.
    - {do: attack, actor: hero, target: foe, expect: &only-the-other {state: {waiting: [{actor: other}]}}}
    - {do: decline, actor: other}
    - {do: combat-move, actor: hero, to: [3, 5], expect: *only-the-other}

wardens-strike:
  combatants:
    hero: {profile: hero, class: grailwarden, rank: 2, at: [5, 5], weapons: [longblade, knife]}
    foe: {profile: foe, at: [6, 5]}
    other: {profile: foe, at: [5, 6], stats: {ER: 4}}
  steps:
    - {do: start, phases: {hero: 0, foe: 90, other: 90}}
    - {do: attack, actor: hero, target: foe, weapon: knife, expect: {state: {waiting: []}}}
    - {do: attack, actor: hero, target: other, expect: {result: {attack: {shots: [{hit: true, stun: 0}]}}, state: {waiting: []}}}
    - {do: attack, actor: hero, target: foe}
    - {do: react, actor: hero, expect: {state: {combatants: {hero: {mana: 0}, foe: {conditions: {dazed: {}}}}}}}
    # With no mana left, it isn't asked.
    - {do: end-condition, actor: foe, condition: dazed}
    - {do: attack, actor: hero, target: foe, expect: {result: {attack: {shots: [{stun: 4}]}}, state: {waiting: []}}}

hold-the-line:
  combatants:
    hero: {profile: hero, class: grailwarden, rank: 3, at: [5, 5], stats: {MANA: 2}, weapons: [knife]}
    foe: {profile: foe, at: [6, 5]}
  decks:
    hero: [AC, KC, KD, KS, 2D]
    gm: [2C, 3C, 3D, 3S, 9C]
  steps:
    - {do: start, phases: {hero: 0, foe: 6}}
    - {do: attack, actor: hero, target: foe, expect: {result: {cost: 5}, state: {waiting: []}}}
    - {do: attack, actor: hero, target: foe, use: [hold-the-line], expect: {result: {cost: 4}, state: {combatants: {hero: {mana: 1}}}}}
    - {do: combat-move, actor: foe, to: [9, 5]}
    - {do: opportunity-attack, actor: hero}
    - {do: react, actor: hero, expect: {state: {up: hero, combatants: {hero: {mana: 0}, foe: {at: [6, 5], next: 11}}}}}
    # Phase 10 gives a point back, but a miss stops nobody.
    - {do: other, actor: hero, label: Waits, cost: 50, expect: {state: {combatants: {hero: {mana: 1}}}}}
    - {do: combat-move, actor: foe, to: [9, 5]}
    - {do: opportunity-attack, actor: hero, expect: {state: {waiting: [], combatants: {foe: {at: [9, 5]}}}}}

wardens-designated-target:
  combatants:
    hero: {profile: hero, class: grailwarden, rank: 4, at: [5, 5], weapons: [pistol]}
    foe: {profile: foe, at: [9, 5]}
    other: {profile: foe, at: [5, 9]}
  steps:
    - {do: start, phases: {hero: 0, foe: 90, other: 90}}
    - {do: wardens-designated-target, actor: hero, target: foe, expect: {state: {phase: 0, combatants: {hero: {mana_left: {neutral: 2}}}}}}
    - {do: attack, actor: hero, target: foe, expect: &marked {result: {attack: {cards: 3, shots: [{stun: 8}]}}}}
    - {do: wardens-designated-target, actor: hero, target: other}
    - {do: attack, actor: hero, target: other, expect: *marked}
    - {do: attack, actor: hero, target: foe, expect: {result: {attack: {cards: 2, shots: [{stun: 7}]}}}}

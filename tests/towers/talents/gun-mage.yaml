gun-mage-1:
  combatants:
    hero: {profile: hero, class: gun-mage, rank: 1, at: [5, 5], powers: [rune-shot, spark]}
    foe: {profile: foe, at: [9, 5]}
  steps:
    - {do: start, phases: {hero: 0, foe: 90}, expect: {state: {combatants: {hero: {mana_left: {neutral: 2}}}}}}
    - {do: aim, actor: hero}
    - {do: aim, actor: hero}
    - {do: rune-shot, actor: hero, target: foe, expect: {result: {power: {targets: [{defense: {attack: 15}}]}}}}
    - {do: rune-shot, actor: hero, target: foe, expect: &unaimed {result: {power: {targets: [{defense: {attack: 13}}]}}}}
    - {do: aim, actor: hero}
    - {do: spark, actor: hero, target: foe, expect: *unaimed}

gun-mage-2:
  combatants:
    hero: {profile: hero, class: gun-mage, rank: 2, at: [5, 5], weapons: [pistol], traits: [charging-fire]}
    foe: {profile: foe, at: [6, 5], flat_footed: false}
  steps:
    - {do: start, phases: {hero: 0, foe: 6}, expect: {state: {combatants: {hero: {mana_left: {neutral: 3}}}}}}
    - {do: attack, actor: hero, target: foe, expect: {state: {waiting: []}}}
    - {do: reload, actor: hero, expect: {state: {waiting: []}}}
    - {do: combat-move, actor: foe, to: [8, 5]}
    - {do: opportunity-attack, actor: hero, expect: {result: {attack: {shots: [{stun: 7}]}}, state: {combatants: {hero: {ammo: {pistol: 5}}}}}}
    - {do: set, actor: foe, at: [6, 5]}
    # Leaving its reach still provokes, even on the way to a shot.
    - {do: charge, actor: hero, target: foe, to: [3, 5], expect: {state: {waiting: [{actor: foe}]}}}

gun-mage-4:
  combatants:
    hero: {profile: hero, class: gun-mage, rank: 4, at: [5, 5], weapons: [pistol], powers: [rune-shot]}
    foe: {profile: foe, at: [9, 5]}
  steps:
    - {do: start, phases: {hero: 0, foe: 90}}
    - {do: rune-shot, actor: hero, target: foe, expect: {result: {cost: 4}}}
    - {do: attack, actor: hero, target: foe, expect: {result: {cost: 5}}}

gun-mage-5:
  combatants:
    hero: {profile: hero, class: gun-mage, rank: 5, at: [5, 5], powers: [rune-shot, blast]}
    foe: {profile: foe, at: [9, 5]}
    other: {profile: foe, at: [9, 6]}
  decks:
    hero: [AC, 5C, 5D, 5S, 6C]
    gm: [2C, KC, KD, KS, QC, 3C, 3D]
  steps:
    - {do: start, phases: {hero: 0, foe: 90, other: 90}, expect: &full {state: {combatants: {hero: {mana: 4}}}}}
    - {do: rune-shot, actor: hero, target: foe, expect: *full}
    - {do: blast, actor: hero, at: [9, 5], expect: *full}
    # One of the two is hit, which spends 2. Phase 10 then gives 1 back.
    - {do: blast, actor: hero, at: [9, 5], expect: {state: {phase: 12, combatants: {hero: {mana: 3}}}}}
    - {do: rune-shot, actor: hero, target: foe, expect: {state: {combatants: {hero: {mana: 2}}}}}

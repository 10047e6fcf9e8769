fleeting-target:
  combatants:
    hero: {profile: hero, class: skirmisher, rank: 2, at: [5, 5], weapons: [pistol]}
    foe: {profile: foe, at: [9, 5]}
    other: {profile: foe, at: [5, 9]}
  decks:
    hero: [AC, KC, KD, 9C, 9D, QC, QD, 9S, 2D, 2S, 10C]
  steps:
    - {do: start, phases: {hero: 0, foe: 1, other: 2}}
    - {do: attack, actor: hero, target: foe, expect: {state: {waiting: []}}}
    - &dodged {do: attack, actor: foe, target: hero, expect: {result: {attack: {shots: [{defense: 10}]}}}}
    - {do: attack, actor: other, target: hero, expect: {result: {attack: {shots: [{defense: 9}]}}}}
    - {do: set, actor: other, next: 90}
    # A second hit keeps it up, and a miss ends it.
    - {do: attack, actor: hero, target: foe}
    - *dodged
    - {do: attack, actor: hero, target: foe, expect: {result: {attack: {shots: [{hit: false}]}}}}
    - {do: attack, actor: foe, target: hero, expect: {result: {attack: {shots: [{defense: 10}], defense_shifts: []}}}}

always-in-motion:
  combatants:
    hero: {profile: hero, class: skirmisher, rank: 3, at: [5, 5], weapons: [knife]}
    foe: {profile: foe, at: [10, 5]}
    other: {profile: foe, at: [6, 9]}
  steps:
    - {do: start, phases: {hero: 0, foe: 1, other: 90}}
    - {do: combat-move, actor: hero, to: [6, 5]}
    - {do: attack, actor: foe, target: hero, expect: {result: {attack: {shots: [{defense: 14}]}}}}
    - {do: full-defense, actor: hero}
    - {do: attack, actor: foe, target: hero, expect: {result: {attack: {shots: [{defense: 13}]}}}}
    - {do: charge, actor: hero, target: other, to: [6, 8]}
    - {do: attack, actor: foe, target: hero, expect: {result: {attack: {shots: [{defense: 13}], defense_shifts: [{amount: 1}]}}}}

exploit-any-opportunity:
  combatants:
    hero: {profile: hero, class: skirmisher, rank: 4, at: [5, 5], weapons: [knife], powers: [punch]}
    foe: {profile: foe, at: [6, 5]}
    other: {profile: foe, at: [5, 7], lethal: 19}
  steps:
    - {do: start, phases: {hero: 0, foe: 90, other: 90}}
    - {do: attack, actor: hero, target: foe, expect: {result: {cost: 5}}}
    - {do: attack, actor: hero, target: foe, expect: {result: {cost: 4}}}
    - {do: punch, actor: hero, target: foe, expect: {result: {cost: 5}}}
    - {do: charge, actor: hero, target: other, to: [5, 6], expect: {result: {cost: 7}}}

conservation-of-strength:
  combatants:
    hero: {profile: hero, class: skirmisher, rank: 5, at: [5, 5], weapons: [pistol]}
    foe: {profile: foe, at: [9, 5], stun: 9, lethal: 1}
    other: {profile: foe, at: [10, 6], stats: {ER: 3}}
    far: {profile: foe, at: [11, 4]}
  decks:
    hero: [AC, KC, KD, KH, QH]
  steps:
    - {do: start, phases: {hero: 0, foe: 90, other: 90, far: 90}}
    - {do: attack, actor: hero, target: foe, expect: {state: {waiting: []}}}
    # 7 STUN and 2 LETHAL, where 2 and 1 were left.
    - {do: attack, actor: hero, target: foe}
    - {do: react, actor: hero, target: far, expect: {refused: invalid}}
    - {do: react, actor: hero, target: other, expect: {state: {combatants: {other: {stun: 94, lethal: 19}}}}}

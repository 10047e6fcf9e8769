careful-aim:
  combatants:
    hero: {profile: hero, class: sniper, rank: 1, at: [5, 5], weapons: [pistol, knife]}
    foe: {profile: foe, at: [6, 5]}
  steps:
    - {do: start, phases: {hero: 0, foe: 90}}
    - &aim {do: aim, actor: hero}
    - *aim
    - *aim
    - *aim
    # Aim's own shift stops at 3, and this doesn't.
    - {do: attack, actor: hero, target: foe, expect: {result: {attack: {shots: [{attack: 16, stun: 11}]}}}}
    - &plain {do: attack, actor: hero, target: foe, expect: {result: {attack: {shots: [{stun: 7}]}}}}
    - *aim
    - {do: delay, actor: hero}
    - *plain
    - *aim
    - {do: end-condition, actor: hero, condition: aiming}
    - *plain
    - *aim
    - {do: attack, actor: hero, target: foe, weapon: knife, expect: {result: {attack: {shots: [{stun: 2}]}}}}

unseen-shot:
  combatants:
    hero: {profile: hero, class: sniper, rank: 2, at: [5, 5], weapons: [pistol]}
    foe: {profile: foe, at: [22, 5]}
  steps:
    - {do: start, phases: {hero: 0, foe: 90}}
    - {do: attack, actor: hero, target: foe, expect: {result: {attack: {distance: 17, band: 2, cards: 2, shots: [{attack: 12}]}}}}
    - {do: set, actor: foe, at: [8, 5]}
    - {do: attack, actor: hero, target: foe, expect: {result: {attack: {band: 1, shots: [{attack: 13}]}}}}

crack-shot:
  map: {size: [20, 12], props: [{at: [8, 5], cover: hard}]}
  combatants:
    hero: {profile: hero, class: sniper, rank: 3, at: [5, 5], weapons: [pistol, knife]}
    foe: {profile: foe, at: [9, 5]}
  decks:
    hero: [AC, KC, KD, KH, QC, QH]
  steps:
    - {do: start, phases: {hero: 0, foe: 90}}
    - {do: attack, actor: hero, target: foe, expect: {result: {attack: {cover: hard}}, state: {waiting: []}}}
    - {do: aim, actor: hero}
    - {do: attack, actor: hero, target: foe, expect: {result: {attack: {cover: none, shots: [{defense_cards: 1, defense: 3}]}}}}
    - {do: react, actor: hero, condition: burning, expect: {refused: invalid}}
    - {do: react, actor: hero, condition: slowed, expect: {state: {combatants: {foe: {conditions: {slowed: {}, bleeding: null}}}}}}
    - {do: set, actor: hero, at: [9, 6]}
    - {do: attack, actor: hero, target: foe, weapon: knife, expect: {result: {attack: {shots: [{critical: true}]}}, state: {waiting: []}}}
    # Slowed halves a SPD of 5.
    - {do: set, actor: hero, at: [5, 5], next: 99}
    - {do: combat-move, actor: foe, to: [12, 5], expect: {refused: too-far}}
    - {do: combat-move, actor: foe, to: [11, 5]}

controlled-breathing:
  combatants:
    hero: {profile: hero, class: sniper, rank: 4, at: [5, 5], weapons: [heavy-rifle, pistol]}
    foe: {profile: foe, at: [9, 5]}
  steps:
    - {do: start, phases: {hero: 0, foe: 90}}
    - {do: attack, actor: hero, target: foe, expect: {result: {cost: 4}}}
    - {do: reload, actor: hero, expect: {result: {cost: 5}}}
    - {do: attack, actor: hero, target: foe, weapon: pistol, expect: {result: {cost: 5}}}

find-their-weak-spot:
  combatants:
    hero: {profile: hero, class: sniper, rank: 5, at: [5, 5], weapons: [pistol, knife], fate_cards: 2}
    foe: {profile: foe, at: [6, 5], stats: {ER: 6}}
  steps:
    - {do: start, phases: {hero: 0, foe: 90}}
    - {do: attack, actor: hero, target: foe, weapon: knife, use: [find-their-weak-spot], expect: {refused: not-allowed}}
    - &shot {do: attack, actor: hero, target: foe, use: [find-their-weak-spot], expect: {result: {attack: {shots: [{stun: 6}]}}}}
    - {do: attack, actor: hero, target: foe, expect: {result: {attack: {shots: [{stun: 1}]}}}}
    # It takes off no more ER than there is.
    - {do: set, actor: foe, stats: {ER: 2}}
    - {<<: *shot, expect: {result: {attack: {shots: [{stun: 7}]}}}}
    - {<<: *shot, expect: {refused: not-allowed}}

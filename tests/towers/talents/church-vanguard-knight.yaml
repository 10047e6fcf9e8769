defensive-movements:
  combatants:
    hero: {profile: hero, class: church-vanguard-knight, rank: 1, at: [5, 5], weapons: [pistol], powers: [dart]}
    foe: {profile: foe, at: [10, 5]}
  decks:
    hero: [AC, KC, 9C, 9D, KD, 9S, KS, QC]
  steps:
    - {do: start, phases: {hero: 0, foe: 1}}
    - {do: combat-move, actor: hero, to: [6, 5]}
    - {do: attack, actor: foe, target: hero, expect: {result: {attack: {shots: [{defense: 14}]}}}}
    - {do: attack, actor: hero, target: foe}
    - &plain {do: attack, actor: foe, target: hero, expect: {result: {attack: {shots: [{defense: 13}]}}}}
    - {do: dart, actor: hero, target: foe}
    - *plain
    - {do: speak, actor: hero, text: Stand back}
    - {do: attack, actor: foe, target: hero, overrule: true, expect: {result: {attack: {shots: [{defense: 12}]}}}}

faithful-bulwark:
  combatants:
    hero: {profile: hero, class: church-vanguard-knight, rank: 2, at: [5, 5]}
    foe: {profile: foe, at: [6, 5], flat_footed: false}
  decks:
    hero: [AC, 5C, 4C, 5D]
    gm: [2C, KC, KD, QC, QD]
  steps:
    - {do: start, phases: {hero: 0, foe: 1}}
    - {do: full-defense, actor: hero}
    - {do: react, actor: hero, to: [4, 5], expect: {state: {waiting: [], up: foe, combatants: {hero: {at: [4, 5]}}}}}
    - {do: damage, targets: [hero], stun: 3, resisted_by: IR, expect: {state: {combatants: {hero: {stun: 18}}}}}
    # A 5, with 1 from this and 1 from Defensive Movements.
    - {do: attack, actor: foe, target: hero, expect: {result: {attack: {shots: [{defense: 7, stun: 6}]}}}}
    - {do: delay, actor: hero, expect: {state: {waiting: []}}}
    - {do: attack, actor: foe, target: hero, expect: {result: {attack: {shots: [{defense: 6, stun: 7}]}}}}

disciplined-attacker:
  combatants:
    hero: {profile: hero, class: church-vanguard-knight, rank: 3, at: [4, 5], weapons: [longblade, shortblade]}
    foe: {profile: foe, at: [6, 5]}
  steps:
    - {do: start, phases: {hero: 0, foe: 90}}
    - {do: charge, actor: hero, target: foe, weapon: longblade, expect: {result: {cost: 7, attack: {cards: 3}}}}
    - {do: attack, actor: hero, target: foe, weapon: longblade, expect: {result: {cost: 4, attack: {cards: 3}}}}
    - {do: attack, actor: hero, target: foe, weapon: shortblade, expect: {result: {cost: 5, attack: {cards: 2}}}}

designated-target:
  combatants:
    hero: {profile: hero, class: church-vanguard-knight, rank: 4, at: [5, 5], weapons: [knife, pistol]}
    foe: {profile: foe, at: [6, 5]}
    other: {profile: foe, at: [5, 6]}
  steps:
    - {do: start, phases: {hero: 0, foe: 90, other: 90}}
    - {do: designated-target, actor: hero, target: foe, expect: {state: {up: hero, phase: 0}}}
    - {do: designated-target, actor: hero, target: other, expect: {refused: not-allowed}}
    - {do: attack, actor: hero, target: other, weapon: knife, expect: {result: {attack: {cards: 1, shots: [{stun: 2}]}}}}
    - {do: attack, actor: hero, target: foe, weapon: knife, expect: {result: {attack: {cards: 2, shots: [{stun: 3}]}}}}
    - {do: attack, actor: hero, target: foe, weapon: pistol, expect: {result: {attack: {cards: 3, shots: [{stun: 7}]}}}}

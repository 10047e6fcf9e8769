accelerated-strike:
  combatants:
    hero: {profile: hero, traits: [accelerated-strike], at: [5, 5], weapons: [knife]}
    foe: {profile: foe, at: [6, 5]}
  steps:
    - {do: start, phases: {hero: 0, foe: 90}}
    - {do: attack, actor: hero, target: foe, expect: {result: {cost: 5}}}
    - &quick {do: attack, actor: hero, target: foe, use: [accelerated-strike], expect: {result: {cost: 4}}}
    - *quick
    - &spent {do: attack, actor: hero, target: foe, use: [accelerated-strike], expect: {refused: not-allowed}}
    - {do: set, actor: hero, ranks: {accelerated-strike: 2}}
    - *quick
    - {do: set, actor: hero, at: [4, 5]}
    - {do: charge, actor: hero, target: foe, use: [accelerated-strike], expect: {result: {cost: 7}}}
    - *spent

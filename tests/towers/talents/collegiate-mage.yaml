collegiate-mage-1:
  combatants:
    hero: {profile: hero, class: collegiate-mage, rank: 1, at: [5, 5], powers: [flame]}
  steps:
    - {do: start, phases: {hero: 0}, expect: {state: {combatants: {hero: {mana: 4}}}}}
    - {do: flame, actor: hero, expect: {state: {combatants: {hero: {mana: 3}}}}}
    # A profile that names its elements has only those.
    - {do: set, actor: hero, mana_pool: {air: 2, water: 2}}
    - {do: flame, actor: hero, expect: {refused: not-allowed}}

collegiate-mage-2:
  combatants:
    hero: {profile: hero, class: collegiate-mage, rank: 2, at: [5, 5]}
  steps:
    - {do: start, phases: {hero: 0}, expect: {state: {combatants: {hero: {mana: 6}}}}}
    - {do: set, actor: hero, rank: 1, expect: {state: {combatants: {hero: {mana: 4}}}}}

collegiate-mage-3:
  combatants:
    hero: {profile: hero, class: collegiate-mage, rank: 3, at: [5, 5], powers: [flame, potion]}
  steps:
    - {do: start, phases: {hero: 0}, expect: {state: {combatants: {hero: {mana: 7}}}}}
    - {do: flame, actor: hero, expect: {result: {cost: 4}}}
    - {do: potion, actor: hero, expect: {result: {cost: 5}}}

collegiate-mage-4:
  combatants:
    hero: {profile: hero, class: collegiate-mage, rank: 4, at: [5, 5]}
    # A MANA of the profile's own has the last word.
    ally: {profile: hero, class: collegiate-mage, rank: 4, at: [6, 5], stats: {MANA: 5}}
  steps:
    - {do: start, expect: {state: {combatants: {hero: {mana: 9}, ally: {mana: 5}}}}}

collegiate-mage-5:
  combatants:
    hero: {profile: hero, class: collegiate-mage, rank: 5, at: [5, 5]}
  steps:
    - {do: start, phases: {hero: 0}}
    - &refused {do: flame, actor: hero, use: [collegiate-mage-5], expect: {refused: not-allowed}}
    - {do: set, actor: hero, fate_cards: 2}
    - {do: flame, actor: hero, expect: {refused: not-allowed}}
    - {<<: *refused, do: glow}
    - {do: flame, actor: hero, use: [collegiate-mage-5], expect: {state: {combatants: {hero: {mana: 8, fate_cards: 1}}}}}
    - *refused

chaplain-1:
  combatants:
    hero: {profile: hero, class: chaplain, rank: 1, at: [5, 5], powers: [glow, flame]}
  steps:
    - {do: start, phases: {hero: 0}, expect: {state: {combatants: {hero: {mana: 3, mana_left: {light: 3}}}}}}
    - {do: flame, actor: hero, expect: {refused: not-allowed}}
    - {do: glow, actor: hero, expect: {state: {combatants: {hero: {mana: 2}}}}}

chaplain-2:
  combatants:
    hero: {profile: hero, class: chaplain, rank: 2, at: [5, 5], powers: [flame]}
  steps:
    - {do: start, phases: {hero: 0}, expect: {state: {combatants: {hero: {mana: 5, mana_left: {light: 4, any: 1}}}}}}
    # The point of its choice pays for Fire, and the Light doesn't.
    - {do: flame, actor: hero}
    - {do: flame, actor: hero, expect: {refused: not-allowed}}

chaplain-3:
  combatants:
    hero: {profile: hero, class: chaplain, rank: 3, at: [5, 5], powers: [glow, flame, cantrip, potion]}
  steps:
    - {do: start, phases: {hero: 0}, expect: {state: {combatants: {hero: {mana: 6, mana_left: {light: 5, any: 1}}}}}}
    - {do: flame, actor: hero, expect: {result: {cost: 5}}}
    - {do: glow, actor: hero, expect: {result: {cost: 4}}}
    # A spell of no type, paid for with Light.
    - {do: cantrip, actor: hero, expect: {result: {cost: 4}}}
    - {do: potion, actor: hero, expect: {result: {cost: 5}}}

chaplain-4:
  combatants:
    hero: {profile: hero, class: chaplain, rank: 4, at: [5, 5], powers: [gloom]}
  steps:
    - {do: start, phases: {hero: 0}, expect: {state: {combatants: {hero: {mana: 8, mana_left: {light: 6, any: 2}}}}}}
    # A profile that names its points has those instead.
    - {do: set, actor: hero, mana_pool: {light: 6, fire: 2}}
    - {do: gloom, actor: hero, expect: {refused: not-allowed}}

chaplain-5:
  combatants:
    hero: {profile: hero, class: chaplain, rank: 5, at: [5, 5], fate_cards: 2}
  steps:
    - {do: start, phases: {hero: 0}}
    - {do: glow, actor: hero, expect: {refused: not-allowed}}
    - {do: flame, actor: hero, use: [chaplain-5], expect: {refused: not-allowed}}
    - {do: glow, actor: hero, use: [chaplain-5], expect: {state: {combatants: {hero: {mana: 7, fate_cards: 1}}}}}
    - {do: glow, actor: hero, use: [chaplain-5], expect: {state: {combatants: {hero: {mana: 6, fate_cards: 0}}}}}
    - {do: glow, actor: hero, use: [chaplain-5], expect: {refused: not-allowed}}

steel-resolve:
  combatants:
    hero: {profile: hero, class: fade, rank: 1, at: [5, 5], weapons: [longblade, pistol]}
    foe: {profile: foe, at: [6, 5], weapons: [knife]}
  steps:
    - {do: start, phases: {hero: 0, foe: 1}}
    - {do: attack, actor: hero, target: foe, use: [steel-resolve], expect: {result: {attack: {cards: 1}}}}
    - {do: attack, actor: foe, target: hero, expect: {result: {attack: {shots: [{defense: 14}]}}}}
    - {do: attack, actor: hero, target: foe, expect: {result: {attack: {cards: 2}}}}
    - {do: attack, actor: foe, target: hero, expect: {result: {attack: {shots: [{defense: 12}]}}}}
    - {do: set, actor: foe, at: [9, 5]}
    - {do: attack, actor: hero, target: foe, weapon: pistol, use: [steel-resolve], expect: {refused: not-allowed}}

distracted-prey:
  combatants:
    hero: {profile: hero, class: fade, rank: 2, at: [5, 5], weapons: [knife]}
    ally: {profile: hero, at: [8, 5]}
    foe: {profile: foe, at: [6, 5]}
  steps:
    - {do: start, phases: {hero: 0, foe: 90, ally: 90}}
    - {do: attack, actor: hero, target: foe, expect: {result: {cost: 5}}}
    - {do: set, actor: ally, at: [7, 5]}
    - &quick {do: attack, actor: hero, target: foe, expect: {result: {cost: 4}}}
    # Both at once are no quicker.
    - {do: add-condition, actor: foe, condition: prone}
    - *quick
    - {do: set, actor: ally, at: [8, 5]}
    - *quick
    - {do: set, actor: hero, at: [4, 5]}
    - {do: charge, actor: hero, target: foe, expect: {result: {cost: 8}}}

work-within-the-night:
  combatants:
    hero: {profile: hero, class: fade, rank: 3, at: [5, 5]}
    ally: {profile: hero, at: [5, 7]}
    foe: {profile: foe, at: [10, 6]}
  steps:
    - {do: start, phases: {foe: 0, hero: 90, ally: 90}}
    - {do: attack, actor: foe, target: hero, expect: {result: {attack: {cover: hard, shots: [{defense_cards: 2, defense: 14}]}}}}
    - {do: attack, actor: foe, target: ally, expect: {result: {attack: {cover: none}}}}

unite-in-the-darkness:
  combatants:
    hero: {profile: hero, class: fade, rank: 5, at: [5, 5], weapons: [pistol]}
    ally: {profile: hero, at: [10, 5]}
    foe: {profile: foe, at: [7, 8]}
  steps:
    - {do: start, phases: {hero: 0, foe: 1, ally: 90}}
    - {do: attack, actor: hero, target: foe, expect: {result: {attack: {cover: none}}}}
    - {do: attack, actor: foe, target: ally, expect: {result: {attack: {cover: soft, shots: [{defense: 14}]}}}}
    - {do: combat-move, actor: hero, to: [4, 5]}
    - {do: attack, actor: foe, target: ally, expect: {result: {attack: {cover: none, shots: [{defense: 13}]}}}}

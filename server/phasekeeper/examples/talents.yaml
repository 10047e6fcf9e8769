# Shows each entry of talents-pack.yaml at work.
rules: 99-towers
title: Talents on the firing range
packs: [talents-pack.yaml]
map: {size: [40, 5]}

combatants:
  ranger:
    kind: pc
    side: wardens
    at: [0, 2]
    stats: {N: 1, PA: 3, STUN: 20, LETHAL: 10}
    weapons: {rifle: hunting-rifle, pistol: pistol}
    traits: [fast-hands, long-sights, hawk-eye, lucky]
  runner:
    side: poachers
    at: [23, 2]
    stats: {N: 1, PD: 1, STUN: 90, LETHAL: 20}
    traits: [slippery, footwork]

decks:
  ranger: [KC, 9C, 2C, 3C, 4C, 5C, 9D, 2D, 3D, 4D, 5D, 9S, 2S]
  gm: [AC, 7C, 7D, 7S]

steps:
  - {do: start, phases: {runner: 0, ranger: 1}}
  - do: combat-move
    actor: runner
    to: [24, 2]
    expect: {state: {combatants: {runner: {conditions: {weaving: {amount: 1}}}}}}

  # 24 spaces is band 3 for the rifle. Long Sights makes it band 2, and Hawk Eye band 1.
  # The defense is 7, +1 for Slippery's cover and +1 for Footwork. Fast Hands makes the cost 4.
  - do: attack
    actor: ranger
    target: runner
    weapon: rifle
    use: [lucky]
    expect:
      result:
        cost: 4
        attack: {distance: 24, band: 1, cover: soft, cards: 5, shots: [{attack: 9, defense: 9, stun: 9}]}
      state: {up: runner, combatants: {ranger: {ammo: {rifle: 3}}, runner: {conditions: {weaving: null}}}}
  - {do: other, actor: runner, label: Waits, cost: 50}

  # With the pistol, only Hawk Eye helps. Footwork has lapsed.
  - do: attack
    actor: ranger
    target: runner
    weapon: pistol
    use: [lucky]
    expect: {result: {cost: 5, attack: {band: 2, cards: 5, shots: [{attack: 8, defense: 8}]}}}
  - {do: attack, actor: ranger, target: runner, weapon: rifle, use: [lucky], expect: {refused: not-allowed}}

  - do: snap-shot
    actor: ranger
    target: runner
    weapon: rifle
    expect: {result: {cost: 2, attack: {cards: 2, shots: [{attack: 9, hit: true}]}}}

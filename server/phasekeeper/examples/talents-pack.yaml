# A pack of one's own: a rifle, a new action, and one talent of each shape. The names and numbers are made up.
rules: 99-towers
title: Example talents

keywords:
  rifle: {name: Rifle}

weapons:
  hunting-rifle: {name: Hunting Rifle, attack: 1, damage: 9, increment: 10, shots: 4, keywords: [rifle]}

actions:
  snap-shot:
    name: Snap Shot
    kind: attack
    cost: 3
    provokes: true
    effects: [{attack_flip: -2}]

conditions:
  weaving: {name: Weaving, until: next-up, effects: [{defense_shift: 1}]}

traits:
  # An action costs 1 phase less with a kind of weapon. A cost never drops below 1.
  fast-hands:
    name: Fast Hands
    effects: [{cost: -1, when: {action: attack, weapon: rifle}}]
  # Range increment +2 with rifles.
  long-sights:
    name: Long Sights
    effects: [{increment: 2, when: {weapon: rifle}}]
  # Range counts one band nearer.
  hawk-eye:
    name: Hawk Eye
    effects: [{band: -1}]
  # At least soft cover, always.
  slippery:
    name: Slippery
    effects: [{cover_at_least: soft}]
  # Defense shift+1 until next up, after any move.
  footwork:
    name: Footwork
    effects: [{gain: weaving, when: {action: move}}]
  # A bonus for twice an encounter. An attack calls on it with `use: [lucky]`.
  lucky:
    name: Lucky
    uses: 2
    effects: [{attack_flip: 1}]

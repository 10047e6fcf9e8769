rules: 99-towers
title: My fight

# House rules and table settings. Your editor lists the rest.
options:
  attack_tie: attacker

# Your own weapons, traits and actions. Make a pack with: phasekeeper new 99-towers --pack
# packs: [my-pack.yaml]

# Squares are [column, row], counted from 0. This can be a map file's path instead.
map:
  size: [20, 12]
  walls:
    - {from: [14, 0], to: [14, 5]}
    - {from: [14, 5], to: [14, 6], door: closed, name: gate}
  props:
    - {name: crate, at: [9, 4], cover: soft}

combatants:
  hero:
    kind: pc
    side: players
    at: [2, 4]
    stats: {N: 3, SPD: 5, PA: 3, PD: 3, PX: 2, ER: 1, SS: 2, STUN: 20, LETHAL: 10}
    weapons: {pistol: pistol, knife: {type: knife, off_hand: true}}
  # A profile is a ready-made combatant. Anything given beside it wins.
  thug: {profile: bandit, side: opposition, at: [10, 4]}

# The top cards of each deck, to make a fight go one way. Leave this out for shuffled decks.
decks:
  hero: [KS, 4D, 7C, QH, 5S, 9D, 2C]
  gm: [6C, 3D, 8S]

# Commands, in order. `expect` is optional: "phasekeeper check" fails where it doesn't hold.
steps:
  - do: start
    expect: {state: {up: hero}}
  - do: attack
    actor: hero
    target: thug
    weapon: pistol
    expect: {result: {attack: {cover: soft, shots: [{hit: true, stun: 6}]}}}

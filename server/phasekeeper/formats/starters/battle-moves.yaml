rules: battle-moves
title: My fight

# Your own profiles. Make a pack with: phasekeeper new battle-moves --pack
# packs: [my-pack.yaml]

combatants:
  hero: {kind: pc, side: players, stats: {hard: 1, sharp: 2}, weapon_harm: 2, armor: 1}
  # One NPC stands for a whole side's NPCs.
  gang: {kind: npc, side: opposition, size: small, weapon_harm: 2}

# Commands, in order. `expect` is optional: "phasekeeper check" fails where it doesn't hold.
steps:
  # The other moves are massacre and cat-and-mouse.
  - {do: begin, move: hunters-chase, roles: {hunters: [gang], prey: [hero]}, lead: in-sight}
  - {do: terrain, features: [broken-ground]}
  # Leave out `dice` to have them rolled.
  - {do: roll, actor: hero, dice: [3, 4], expect: {result: {points: 2}}}
  - {do: spend, actor: hero, points: {ground: 1, take-cover: 1}}
  - {do: spend, actor: gang, points: {ground: 2}}
  - do: reveal
    expect: {state: {combatants: {hero: {position: 3, harm: 1}}}}

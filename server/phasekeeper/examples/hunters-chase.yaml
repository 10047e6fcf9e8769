# Made up for this project, and worked out from docs/battle-moves.md: the source has no numbered example.
rules: battle-moves
title: Out through the scrapyard

combatants:
  enforcer: {kind: npc, side: holding, weapon_harm: 2, armor: 1}
  mara: {kind: pc, side: runaway, stats: {hard: 1, sharp: 0}, weapon_harm: 2}

steps:
  - do: begin
    move: hunters-chase
    roles: {hunters: [enforcer], prey: [mara]}
    lead: same-room
    expect: {state: {combatants: {enforcer: {position: 0}, mara: {position: 1}}}}
  - {do: terrain, features: [wall]}
  - {do: roll, actor: mara, dice: [2, 3], expect: {result: {total: 6, points: 1}}}
  - {do: spend, actor: mara, points: {shoot-to-kill: 1}, expect: {refused: invalid}}
  - {do: spend, actor: mara, points: {take-cover: 1}}
  - {do: spend, actor: enforcer, points: {ground: 1, shoot-to-kill: 1}}
  - {do: reveal, expect: {state: {combatants: {enforcer: {position: 1}, mara: {position: 1, harm: 2}}}}}

  - do: next-round
  - {do: terrain, features: [shifting-ground]}
  - {do: roll, actor: mara, dice: [6, 5], expect: {result: {total: 12, points: 3}}}
  - {do: spend, actor: mara, points: {ground: 1, take-cover: 1, tooth-and-claw: 1}}
  - {do: spend, actor: enforcer, points: {action: 1, shoot-to-kill: 1}}
  - {do: reveal, expect: {state: {waiting: [{actor: mara, decision: strike}], combatants: {mara: {position: 2}}}}}
  - {do: strike, actor: mara, target: enforcer, drop_back: false, expect: {refused: out-of-reach}}
  - do: strike
    actor: mara
    target: enforcer
    drop_back: true
    expect: {state: {combatants: {mara: {position: 1, harm: 4}, enforcer: {harm: 1}}}}
  - {do: break-off, actor: enforcer, expect: {state: {battles: []}}}

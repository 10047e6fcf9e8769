# Made up for this project, and worked out from docs/battle-moves.md: the source has no numbered example.
rules: battle-moves
title: Stalking through the refinery

combatants:
  vega: {kind: pc, side: drifter, stats: {sharp: 2, hard: 0}, weapon_harm: 3}
  pike: {kind: pc, side: refinery, stats: {sharp: 0, hard: 1}, weapon_harm: 2, armor: 1}
  lookout: {kind: npc, side: refinery, weapon_harm: 2}

steps:
  - {do: begin, move: cat-and-mouse, roles: {players: [vega, pike, lookout]}}
  - {do: terrain, features: [overhang, broken-ground]}
  - {do: bonus, actor: vega, bonus: position}
  - {do: roll, actor: vega, dice: [4, 5], expect: {result: {total: 11, points: 3}}}
  - {do: roll, actor: pike, dice: [3, 4], expect: {result: {total: 7, points: 2}}}
  - {do: spend, actor: pike, points: {shoot: 3}, target: vega, expect: {refused: invalid}}
  - {do: spend, actor: pike, points: {shoot: 2}, target: vega}
  - {do: spend, actor: vega, points: {hide: 1, high-ground: 1, shoot: 1}, target: pike}
  - {do: spend, actor: lookout, points: {high-ground: 1, shoot: 1}, target: vega}
  - do: reveal
    expect:
      result: {order: [pike, lookout, vega]}
      state:
        waiting: [{actor: vega, decision: pay}]
        combatants:
          pike: {position: -1, harm: 2}
          lookout: {position: 0}
          vega: {position: 2, harm: 0}
  - {do: pay, actor: vega, stay_hidden: false, expect: {state: {combatants: {vega: {position: 2, in_sight: true}}}}}

  - {do: leave, actor: pike, how: withdraw, expect: {refused: not-allowed}}
  - {do: leave, actor: pike, how: break}
  - {do: follow, actor: vega, target: pike}
  - do: begin
    move: hunters-chase
    roles: {hunters: [vega], prey: [pike]}
    lead: out-of-sight
    expect: {state: {combatants: {vega: {position: 2}, pike: {position: 4, harm: 2}}}}

# Made up for this project, and worked out from docs/battle-moves.md: the source has no numbered example.
rules: battle-moves
title: Raid on the market

combatants:
  rook: {kind: pc, side: raiders, weapon_harm: 2}
  mara: {kind: pc, side: town, armor: 1}
  tem: {kind: pc, side: town}
  crowd: {kind: npc, side: town, harm_limit: 6}

steps:
  - {do: begin, move: massacre, roles: {attackers: [rook], victims: [mara, tem, crowd]}}
  - {do: choose, actor: rook, want: disperse, dread: disperse, expect: {refused: invalid}}
  - {do: choose, actor: rook, want: disperse, dread: fight-back}
  - do: choose
    actor: mara
    outcome: fight-back
    expect:
      state: {combatants: {mara: {ready: true, choice: null}}}
      views: {mara: {combatants: {mara: {choice: {outcome: fight-back}}}}}
  - {do: choose, actor: tem, outcome: hole-up}
  - {do: choose, actor: crowd, outcome: disperse}
  - do: reveal
    expect:
      result: {unanimous: null, complications: {tem: hole-up, crowd: disperse, mara: null}}
      state: {waiting: [{actor: mara, decision: perk}], combatants: {tem: {harm: 0}}}
  - do: perk
    actor: mara
    perk: armor
    target: tem
    expect: {state: {waiting: [], combatants: {mara: {harm: 3}, tem: {harm: 2}, crowd: {harm: 3}, rook: {harm: 0}}}}

  - do: next-round
  - {do: choose, actor: rook, want: bring-forward, dread: die}
  - {do: choose, actor: mara, outcome: bring-forward}
  - {do: choose, actor: tem, outcome: bring-forward}
  - {do: choose, actor: crowd, outcome: bring-forward}
  - do: reveal
    expect:
      result: {unanimous: bring-forward}
      state: {combatants: {mara: {harm: 3}, tem: {harm: 3}, crowd: {harm: 4}}}
  - do: end

# The built-in pack for the battle moves. The moves give no opponents, so these profiles are house ones.
rules: battle-moves
title: Battle moves

profiles:
  survivor: {kind: pc, stats: {hard: 1, sharp: 1}, weapon_harm: 2, armor: 1}
  bystander: {kind: npc, budget: 1}
  thug: {kind: npc, weapon_harm: 2}
  veteran: {kind: npc, weapon_harm: 3, armor: 1, budget: 3}
  crowd: {kind: npc, size: medium, weapon_harm: 1, budget: 1}
  small-gang: {kind: npc, size: small, weapon_harm: 2, armor: 1}
  medium-gang: {kind: npc, size: medium, weapon_harm: 2, armor: 1}
  large-gang: {kind: npc, size: large, weapon_harm: 3, armor: 1}

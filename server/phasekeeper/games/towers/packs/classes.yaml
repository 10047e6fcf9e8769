rules: 99-towers
title: Classes and talents

classes:
  gunslinger:
    name: Gunslinger
    talents: [pistol-mastery, respond-in-kind, fan-the-hammer, equilibrium, between-the-eyes]

traits:
  respond-in-kind:
    name: Respond in Kind
    text: Once a fight, when a ranged attack misses you, attack whoever made it.
    source: https://99towers.org/?p=232
    uses: 1
    reactions: [{after: being-missed, when: {range: ranged}, attack: true}]
  fan-the-hammer:
    name: Fan the Hammer
    text: Attacking, charging and reloading take 1 phase less with a pistol.
    source: https://99towers.org/?p=232
    effects: [{cost: -1, when: {action: [attack, charge, reload], weapon: pistol}}]
  equilibrium:
    name: Equilibrium
    text: Respond in Kind can be used SS times a fight.
    source: https://99towers.org/?p=232
    raises_uses: {respond-in-kind: SS}
  between-the-eyes:
    name: Between the Eyes
    text: With a pistol, each pair of Hearts counts as three.
    source: https://99towers.org/?p=232
    effects: [{heart_pairs: 1, when: {weapon: pistol}}]

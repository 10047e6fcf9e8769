rules: tactics
title: My fight

# House rules and table settings. Your editor lists the rest.
options:
  success_on: 5

# Your own tactics, weapons and profiles. Make a pack with: phasekeeper new tactics --pack
# packs: [my-pack.yaml]

combatants:
  hero:
    kind: pc
    side: players
    pool: 6
    armor: 1
    weapons: {pistol: {damage: 2, ranged: true}}
  # A profile is a ready-made combatant. Anything given beside it wins.
  thug: {profile: thug, side: opposition}

# Commands, in order. `expect` is optional: "phasekeeper check" fails where it doesn't hold.
steps:
  - {do: declare, actor: hero, tactic: direct, target: thug}
  - {do: declare, actor: thug, tactic: overwhelming-offense, target: hero}
  # Leave out `successes` to have the dice rolled.
  - do: reveal
    successes: {hero: 3, thug: 1}
    expect: {result: {attacks: {hero: {hit: true}}}}

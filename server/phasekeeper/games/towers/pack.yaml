# The built-in pack. `house: true` marks what the game's published pages don't state.
rules: 99-towers

actions:
  attack: {name: Attack, kind: attack, cost: 5, provokes: true}
  combat-move: {name: Combat Move, kind: move, cost: 5, provokes: true}
  reckless-move: {name: Reckless Move, kind: move, cost: 7, speed_times: 2, provokes: true, gain: [reckless]}
  charge: {name: Charge, kind: charge, cost: 8, straight_finish: 3, provokes: true}
  speak: {name: Speak, kind: speak, cost: 0}
  delay: {name: Delay, cost: 2, house: true}
  reload: {name: Reload, kind: reload, cost: 5, provokes: true, house: true}
  recover: {name: Recover, cost: 10, regain_stun: 5, end: [bleeding], house: true}
  aim: {name: Aim, cost: 3, gain: [aiming], house: true}
  full-defense: {name: Full Defense, cost: 5, gain: [full-defense], house: true}
  shake-off: {name: Shake Off, kind: shake-off, cost: 5, house: true}
  drop-prone: {name: Drop Prone, cost: 0, gain: [prone], only_without: prone, house: true}
  stand: {name: Stand, cost: 3, end: [prone], only_with: prone, house: true}
  other: {name: Other Action, kind: other, cost: 5}

modifiers:
  band-2: {name: Range band 2, attack_shift: -1}
  band-3: {name: Range band 3, attack_flip: -1}
  band-4: {name: Range band 4, attack_flip: -1, attack_shift: -1, house: true}
  soft-cover: {name: Soft cover, defense_shift: 1}
  hard-cover: {name: Hard cover, defense_flip: 1, defense_shift: 1}
  off-hand: {name: Off-hand, attack_flip: -1}
  two-guns: {name: Two guns, attack_flip: -1}
  size: {name: Size, attack_shift: 1, house: true}

weapons:
  pistol: {name: Pistol, attack: 1, damage: 7, increment: 8, shots: 6, keywords: [pistol]}
  heavy-pistol: {name: Heavy Pistol, attack: 1, damage: 8, increment: 8, shots: 6, keywords: [pistol]}
  longblade: {name: Longblade, attack: 1, damage: 4, keywords: [knight, blade]}
  knife: {name: Knife, attack: 0, damage: 2, house: true}

armor:
  light: {name: Light Armor, defense: 1, resilience: 0}

keywords:
  cheap: {name: Cheap, effects: [{attack_shift: -1}]}
  pistol: {name: Pistol}
  knight: {name: Knight}
  blade: {name: Blade}

traits:
  charging-fire:
    name: Charging Fire
    effects: [{allow: [ranged-charge]}]
  two-guns-blazing:
    name: Two Guns Blazing
    needs: {SS: 2}
    effects: [{allow: [two-guns], when: {weapon: [pistol]}}]
  ambidexterity:
    name: Ambidexterity
    effects: [{waive: [two-guns]}, {waive: [off-hand], house: true}]
  pistol-mastery:
    name: Pistol Mastery
    text: Your pistols deal +1 damage, and firing or reloading one provokes no opportunity attack.
    source: https://99towers.org/?p=232
    effects:
      - {damage: 1, waive: [opportunity-attack], when: {weapon: [pistol]}}

conditions:
  bleeding: {name: Bleeding, severity: major, effects: [{lose_lethal: 1}]}
  burning: {name: Burning, severity: minor, effects: [{lose_stun: 1}]}
  dazed: {name: Dazed, severity: minor, effects: [{attack_flip: -1, defense_flip: -1, initiative_flip: -1, skill_flip: -1}]}
  entangled: {name: Entangled, severity: minor, effects: [{speed_times: 0.5, attack_flip: -1, defense_flip: -1, skill_flip: -1}]}
  reckless:
    name: Reckless
    until: next-up
    effects: [{defense_flip: -1}, {attack_flip: -1, when: {action: [opportunity-attack]}}]
  full-defense: {name: Full Defense, until: next-up, effects: [{defense_flip: 1}], house: true}
  aiming:
    name: Aiming
    until: next-action
    stacks_to: 3
    effects: [{attack_shift: 1, when: {action: [attack], range: ranged}}]
    house: true
  prone: {name: Prone, effects: [{soft_props_are_hard: true, speed_at_most: 1}], house: true}

# Besides `plain` and `cunning`, which every fight has.
behaviors:
  sentry: {name: Sentry, text: Fights from where you put it and doesn't give chase., near_post: 2}
  bodyguard: {name: Bodyguard, text: Stays by its ward and goes for those who threaten them., near_ward: 2}
  witch-hunter: {name: Witch Hunter, text: Goes for casters first., hunts: casters}
  coward: {name: Coward, text: Runs once half of its side is down. If cornered it surrenders., breaks_at: 50, when_broken: flee}
  mercenary: {name: Mercenary, text: Surrenders once two thirds of its side are down., breaks_at: 66, when_broken: surrender}

# Starting points. The bandit follows the sample combat where that gives a number; the rest are made up.
profiles:
  bandit:
    name: Bandit
    kind: npc
    stats: {N: 2, SPD: 5, PA: 3, PD: 2, PX: 2, ER: 1, SS: 1, STUN: 15, LETHAL: 8}
    weapons:
      pistol: {type: pistol, keywords: [cheap]}
      knife: {type: knife, keywords: [cheap], off_hand: true}
  gunslinger:
    name: Gunslinger
    kind: pc
    stats: {N: 2, SPD: 5, PA: 4, PD: 3, PX: 2, ER: 1, SS: 2, STUN: 20, LETHAL: 10}
    weapons: {right: heavy-pistol, left: {type: heavy-pistol, off_hand: true}}
    traits: [two-guns-blazing, pistol-mastery]
  knight:
    name: Knight
    kind: pc
    stats: {N: 3, SPD: 6, PA: 2, PD: 3, PX: 4, ER: 2, SS: 2, STUN: 24, LETHAL: 11}
    armor: light
    weapons: {longblade: longblade, pistol: {type: pistol, off_hand: true}}
    traits: [charging-fire]
  caster:
    name: Caster
    kind: pc
    stats: {N: 3, SPD: 5, PA: 2, PD: 2, PX: 1, ER: 1, SS: 1, STUN: 16, LETHAL: 8, MANA: 6}
    weapons: {knife: knife}

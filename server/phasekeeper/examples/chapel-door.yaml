# A mage, a healer and a Grailwarden find two bandits in a chapel. The people and their numbers are made up.
rules: 99-towers
title: Spells at the chapel door
packs: [{builtin: classes}, {builtin: powers}]
map:
  size: [14, 7]
  walls:
    - {from: [6, 0], to: [6, 3]}
    - {from: [6, 3], to: [6, 4], door: closed, name: chapel-door}
    - {from: [6, 4], to: [6, 7]}
  props: [{name: altar, at: [12, 4], cover: hard}]

combatants:
  ilse:
    name: Ilse
    kind: pc
    class: collegiate-mage
    rank: 3
    at: [2, 3]
    stats: {N: 1, SA: 3, STUN: 14, LETHAL: 7}
    # Her class gives 7 points, and she says which elements they are.
    mana_pool: {fire: 3, air: 2, water: 2}
    powers: [bolt, burst]
  odo:
    name: Odo
    kind: pc
    class: chaplain
    rank: 3
    at: [4, 3]
    stats: {N: 1, SP: 2, STUN: 16, LETHAL: 8}
    weapons: [shortblade]
    powers: [healing-touch, ward]
    skills: {notice: {rank: 2, aspect: SP}}
  brann:
    name: Brann
    kind: pc
    class: grailwarden
    rank: 2
    at: [5, 3]
    stats: {N: 1, PX: 2, ER: 1, STUN: 22, LETHAL: 10}
    armor: light
    weapons: [longblade]
  bandit-1: {profile: bandit, name: Bandit 1, at: [10, 3], group: bandits}
  bandit-2: {profile: bandit, name: Bandit 2, at: [11, 2], group: bandits}

decks:
  ilse: [KC, JH, 8C, 5D, 10C, 6D, 3S]
  odo: [9C, QC, 4D]
  brann: [JC, 8D, 6S, 3C, QS, 7D, 2C]
  gm: [4D, 2S, 7C, KD, KS, 9D, 4S, 3D, 9S, 5C, 6C]

steps:
  # The party has surprise, so the GM names the first phases. Odo's pool is his class's.
  - do: start
    phases: {ilse: 0, brann: 1, bandit-1: 5, odo: 7, bandit-2: 14}
    expect: {state: {up: ilse, combatants: {odo: {mana_left: {light: 5, any: 1}}}}}

  # Odo listens: a Queen, and 2 for his Aspect. A skill flip needs no turn.
  - {do: skill-flip, actor: odo, skill: notice, dtn: 12, expect: {result: {value: 14, success: true}}}

  # No spell passes a closed door, so Ilse waits for Brann to open it.
  - {do: bolt, actor: ilse, target: bandit-1, expect: {refused: no-line-of-fire}}
  - {do: delay, actor: ilse}
  - {do: use-door, actor: brann, wall: chapel-door, expect: {state: {up: ilse, doors: {chapel-door: open}}}}

  # One flip, a Jack of Hearts, serves the whole burst. It beats a 7 and loses to a King.
  # Her third talent takes a phase off the spell's 8.
  - do: burst
    actor: ilse
    at: [10, 3]
    expect:
      result: {cost: 7, power: {targets: [{target: bandit-1, stun: 5, lethal: 1}, {target: bandit-2, hit: false}]}}
      state: {combatants: {ilse: {mana_left: {fire: 0}}, bandit-1: {conditions: {burning: {amount: 1}}}}}

  - {do: combat-move, actor: brann, to: [7, 3]}

  # The bandit's shot hits for 7 less Brann's ER, and acting while he burns costs him 1.
  - do: attack
    actor: bandit-1
    target: brann
    expect: {state: {combatants: {brann: {stun: 16}, bandit-1: {stun: 9}}}}

  - {do: combat-move, actor: odo, to: [8, 4]}

  # Brann's longblade does damage, so the clock waits while he is offered Warden's Strike.
  - do: charge
    actor: brann
    target: bandit-1
    to: [9, 3]
    expect: {state: {waiting: [{actor: brann, decision: wardens-strike}], combatants: {bandit-1: {stun: 4}}}}
  - do: react
    actor: brann
    expect: {state: {up: ilse, combatants: {brann: {mana: 0}, bandit-1: {conditions: {dazed: {amount: 1}}}}}}

  # Dazed, the bandit turns one card against the bolt. Then phase 10 gives each caster a point back, Ilse her Fire.
  - do: bolt
    actor: ilse
    target: bandit-1
    expect:
      result: {power: {targets: [{defense: {flip: {count: 1}}, stun: 6, defeated: true}]}}
      state: {up: odo, phase: 12, combatants: {ilse: {mana: 4, mana_left: {fire: 1}}, brann: {mana: 1}}}

  # Light mana pays for the healing, which makes it a phase quicker for a Chaplain.
  - do: healing-touch
    actor: odo
    target: brann
    expect: {result: {cost: 4}, state: {combatants: {brann: {stun: 22}, odo: {mana_left: {light: 3}}}}}

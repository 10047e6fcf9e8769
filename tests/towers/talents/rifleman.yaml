gauge-the-distance:
  combatants:
    hero: {profile: hero, class: rifleman, rank: 1, at: [5, 5], weapons: [heavy-rifle, pistol]}
    foe: {profile: foe, at: [19, 5]}
  steps:
    - {do: start, phases: {hero: 0, foe: 90}}
    - {do: attack, actor: hero, target: foe, expect: {result: {attack: {distance: 14, band: 1}}}}
    - {do: set, actor: foe, at: [20, 5]}
    - {do: attack, actor: hero, target: foe, expect: {result: {attack: {band: 2}}}}
    - {do: set, actor: foe, at: [14, 5]}
    - {do: attack, actor: hero, target: foe, weapon: pistol, expect: {result: {attack: {distance: 9, band: 2}}}}

push-them-back:
  combatants:
    hero: {profile: hero, class: rifleman, rank: 2, at: [5, 5], weapons: [heavy-rifle, pistol]}
    foe: {profile: foe, at: [8, 8]}
  steps:
    - {do: start, phases: {hero: 0, foe: 90}}
    - {do: attack, actor: hero, target: foe}
    - {do: react, actor: hero, expect: {state: {combatants: {foe: {at: [9, 9]}}}}}
    - {do: attack, actor: hero, target: foe, weapon: pistol, expect: {state: {waiting: []}}}
    - {do: set, actor: foe, stats: {ER: 9}}
    - {do: attack, actor: hero, target: foe, expect: {result: {attack: {shots: [{hit: true, stun: 0}]}}, state: {waiting: []}}}

point-blank-combat:
  combatants:
    # Its ER keeps Push Them Back out of it.
    foe: {profile: foe, at: [6, 5], stats: {ER: 9}, flat_footed: false}
    hero: {profile: hero, class: rifleman, rank: 3, at: [5, 5], weapons: [heavy-rifle, pistol], traits: [charging-fire]}
  steps:
    - {do: start, phases: {hero: 0, foe: 90}}
    - {do: attack, actor: hero, target: foe, expect: &quick {result: {cost: 4}, state: {waiting: []}}}
    - {do: reload, actor: hero, expect: *quick}
    - {do: attack, actor: hero, target: foe, weapon: pistol, expect: {result: {cost: 5}, state: {waiting: [{actor: foe}]}}}
    - {do: decline, actor: foe}
    # Leaving its reach still provokes.
    - {do: charge, actor: hero, target: foe, to: [3, 5], expect: {result: {cost: 7}, state: {waiting: [{actor: foe}]}}}

suppressing-fire:
  combatants:
    hero: {profile: hero, class: rifleman, rank: 4, at: [5, 5], weapons: [pistol, heavy-rifle]}
    foe: {profile: foe, at: [6, 5]}
  steps:
    - {do: start, phases: {hero: 0, foe: 1}}
    - {do: attack, actor: hero, target: foe, weapon: pistol, use: [suppressing-fire], expect: {refused: not-allowed}}
    - do: attack
      actor: hero
      target: foe
      weapon: heavy-rifle
      use: [suppressing-fire]
      expect: {state: {combatants: {hero: {ammo: {heavy-rifle: 2}}, foe: {stun: 89, conditions: {dazed: {}}}}}}
    - {do: decline, actor: hero}
    - {do: end-condition, actor: foe, condition: dazed}
    - {do: combat-move, actor: foe, to: [8, 5]}
    - {do: opportunity-attack, actor: hero, weapon: pistol, expect: {refused: invalid}}
    - do: opportunity-attack
      actor: hero
      expect: {state: {combatants: {hero: {ammo: {heavy-rifle: 1}}, foe: {stun: 80, conditions: {dazed: null}}}}}
    - {do: decline, actor: hero}
    - {do: attack, actor: hero, target: foe, weapon: heavy-rifle, use: [suppressing-fire], expect: {refused: out-of-ammo}}

center-mass:
  combatants:
    hero: {profile: hero, class: rifleman, rank: 5, at: [5, 5], weapons: [heavy-rifle, pistol]}
    foe: {profile: foe, at: [9, 5]}
  decks:
    hero: [AC, KC, KD, KH, QC, QH, JC]
  steps:
    - {do: start, phases: {hero: 0, foe: 90}}
    - {do: attack, actor: hero, target: foe, expect: {result: {attack: {shots: [{hit: true, lethal: 0}]}}}}
    - {do: decline, actor: hero}
    - {do: attack, actor: hero, target: foe, expect: {result: {attack: {shots: [{lethal: 2}]}}}}
    - {do: decline, actor: hero}
    - {do: attack, actor: hero, target: foe, weapon: pistol, expect: {result: {attack: {shots: [{lethal: 1}]}}}}

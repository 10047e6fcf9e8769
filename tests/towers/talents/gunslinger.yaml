pistol-mastery:
  combatants:
    hero: {profile: hero, class: gunslinger, rank: 1, at: [5, 5], weapons: [pistol, heavy-rifle]}
    foe: {profile: foe, at: [6, 5], flat_footed: false}
  steps:
    - {do: start, phases: {hero: 0, foe: 90}}
    - {do: attack, actor: hero, target: foe, expect: {result: {attack: {shots: [{stun: 8}]}}}}
    - {do: reload, actor: hero, expect: {state: {waiting: []}}}
    - {do: attack, actor: hero, target: foe, weapon: heavy-rifle, expect: {state: {waiting: [{actor: foe}]}}}
    - {do: decline, actor: foe, expect: {state: {combatants: {foe: {stun: 82}}}}}

respond-in-kind:
  combatants:
    hero: {profile: hero, class: gunslinger, rank: 2, at: [5, 5], weapons: [pistol]}
    foe: {profile: foe, at: [6, 5]}
  decks:
    hero: [AC, KC, 2D, KD, QC, QD, KS]
    gm: [2C, 3C, 5C, 5D, 4C, 4D, 6C, 3D, 3S]
  steps:
    - {do: start, phases: {foe: 0, hero: 90}}
    # Neither a miss in melee nor a shot that hits.
    - {do: attack, actor: foe, target: hero, weapon: knife, expect: &missed {result: {attack: {shots: [{hit: false}]}}, state: {waiting: []}}}
    - {do: attack, actor: foe, target: hero, expect: {result: {attack: {shots: [{hit: true}]}}, state: {waiting: []}}}
    - {do: attack, actor: foe, target: hero}
    - {do: react, actor: hero, expect: {state: {combatants: {foe: {stun: 91}, hero: {next: 90, ammo: {pistol: 5}}}}}}
    - {do: attack, actor: foe, target: hero, expect: *missed}

fan-the-hammer:
  combatants:
    hero: {profile: hero, class: gunslinger, rank: 3, at: [5, 5], weapons: [pistol, heavy-rifle], traits: [charging-fire]}
    foe: {profile: foe, at: [10, 5]}
  steps:
    - {do: start, phases: {hero: 0, foe: 90}}
    - {do: attack, actor: hero, target: foe, expect: {result: {cost: 4}}}
    - {do: charge, actor: hero, target: foe, weapon: pistol, to: [6, 5], expect: {result: {cost: 7}}}
    - {do: reload, actor: hero, expect: {result: {cost: 4}}}
    - {do: attack, actor: hero, target: foe, weapon: heavy-rifle, expect: {result: {cost: 5}}}
    - {do: reload, actor: hero, expect: {result: {cost: 5}}}

equilibrium:
  combatants:
    hero: {profile: hero, class: gunslinger, rank: 4, at: [5, 5], stats: {SS: 2}, weapons: [pistol], flat_footed: false}
    foe: {profile: foe, at: [9, 5]}
  steps:
    - {do: start, phases: {foe: 0, hero: 90}}
    - {do: attack, actor: foe, target: hero}
    - {do: react, actor: hero}
    - {do: attack, actor: foe, target: hero}
    - {do: react, actor: hero, expect: {state: {combatants: {foe: {stun: 83}}}}}
    - {do: attack, actor: foe, target: hero, expect: {result: {attack: {shots: [{hit: false}]}}, state: {waiting: []}}}

between-the-eyes:
  options: {stun_per_heart: 1}
  combatants:
    hero: {profile: hero, class: gunslinger, rank: 5, at: [5, 5], stats: {PA: 3}, weapons: [pistol, heavy-rifle]}
    foe: {profile: foe, at: [9, 5]}
  decks:
    hero: [AC, KC, KD, KS, 2H, QC, QD, 3H, 4H, 5H, 6H, 7H, 8H, JC, JD, 9H, 10H]
  steps:
    - {do: start, phases: {hero: 0, foe: 90}}
    # One Heart, then two, then four. The pistol deals 8.
    - {do: attack, actor: hero, target: foe, expect: {result: {attack: {shots: [{stun: 9, lethal: 1}]}}}}
    - {do: attack, actor: hero, target: foe, expect: {result: {attack: {shots: [{stun: 11, lethal: 3}]}}}}
    - {do: attack, actor: hero, target: foe, expect: {result: {attack: {shots: [{stun: 14, lethal: 6}]}}}}
    - {do: attack, actor: hero, target: foe, weapon: heavy-rifle, expect: {result: {attack: {shots: [{stun: 11, lethal: 2}]}}}}

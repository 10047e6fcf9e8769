heavy-armor-expertise:
  combatants:
    hero: {profile: hero, class: sentinel, rank: 1, at: [5, 5], armor: heavy, skills: {athletics: 3, stealth: 3}}
  steps:
    - {do: skill-flip, actor: hero, skill: athletics, expect: {result: {attempt: {flip: {count: 3}}}}}
    - {do: skill-flip, actor: hero, skill: stealth, expect: {result: {attempt: {flip: {count: 2}}}}}
    - {do: add-condition, actor: hero, condition: dazed}
    - {do: skill-flip, actor: hero, skill: athletics, expect: {result: {attempt: {flip: {count: 2}}}}}

the-immovable-object:
  combatants:
    hero: {profile: hero, class: sentinel, rank: 2, at: [5, 5], stats: {ER: 1, IE: 3}}
    foe: {profile: foe, at: [9, 5]}
  decks:
    hero: [AC, 2D]
    gm: [2C, KC, KD]
  steps:
    - {do: start, phases: {foe: 0, hero: 90}}
    - {do: attack, actor: foe, target: hero, expect: {result: {attack: {shots: [{stun: 3}]}}}}
    - {do: damage, targets: [hero], stun: 5, resisted_by: IR, expect: {state: {combatants: {hero: {stun: 12}}}}}

heavy-weapon-assault:
  combatants:
    hero: {profile: hero, class: sentinel, rank: 3, at: [4, 5], weapons: [great-axe, longblade, heavy-gun]}
    foe: {profile: foe, at: [6, 5]}
  steps:
    - {do: start, phases: {hero: 0, foe: 90}}
    - {do: charge, actor: hero, target: foe, expect: {result: {cost: 7}}}
    - {do: attack, actor: hero, target: foe, expect: {result: {cost: 4}}}
    - {do: attack, actor: hero, target: foe, weapon: longblade, expect: {result: {cost: 5}}}
    - {do: attack, actor: hero, target: foe, weapon: heavy-gun, expect: {result: {cost: 5}}}

devastating-blow:
  combatants:
    hero: {profile: hero, class: sentinel, rank: 4, at: [5, 5], weapons: [great-axe], fate_cards: 3}
    foe: {profile: foe, at: [6, 5], stats: {ER: 6}}
    other: {profile: foe, at: [5, 6], stats: {ER: 6}, traits: [steady]}
  decks:
    hero: [AC, 2D, KC, KD, KS, QC, QD]
    gm: [2C, 9C, 3C, 3D, 3S, 4C, 4D, 4S]
  steps:
    - {do: start, phases: {hero: 0, foe: 90, other: 90}}
    # A miss spends the card for nothing.
    - &blow
      do: attack
      actor: hero
      target: foe
      use: [devastating-blow]
      expect: {state: {combatants: {hero: {fate_cards: 2}, foe: {stun: 99, conditions: {dazed: null}}}}}
    - {<<: *blow, expect: {state: {combatants: {hero: {fate_cards: 1}, foe: {stun: 98, conditions: {dazed: {}}}}}}}
    - {do: attack, actor: hero, target: foe, expect: {result: {attack: {shots: [{stun: 6}]}}}}
    - {do: end-condition, actor: foe, condition: dazed}
    - {do: attack, actor: hero, target: foe, expect: &resisted {result: {attack: {shots: [{stun: 1}]}}}}
    # One who can't be dazed keeps its ER.
    - {<<: *blow, target: other, expect: *resisted}
    - {do: attack, actor: hero, target: other, expect: *resisted}
    - {<<: *blow, expect: {refused: not-allowed}}

last-stand:
  combatants:
    hero: {profile: hero, class: sentinel, rank: 5, at: [5, 5], stun: 3, fate_cards: 1}
    foe: {profile: foe, at: [9, 5]}
  decks:
    hero: [AC, 2D, 2S]
    gm: [2C, KC, KD, QC, QH]
  steps:
    - {do: start, phases: {foe: 0, hero: 90}}
    # Each shot deals 6, past an IE of 1.
    - {do: attack, actor: foe, target: hero, expect: {state: {waiting: [{actor: hero, decision: last-stand}]}}}
    - do: react
      actor: hero
      expect: {state: {combatants: {hero: {defeated: false, stun: 0, fate_cards: 0, temporary: {stun: 10, lethal: 10}}}}}
    - {do: attack, actor: foe, target: hero, expect: {state: {combatants: {hero: {lethal: 10, temporary: {stun: 4, lethal: 9}}}}}}
    # At 0 LETHAL too.
    - {do: set, actor: hero, fate_cards: 1}
    - {do: damage, targets: [hero], lethal: 19}
    - {do: react, actor: hero, expect: {state: {combatants: {hero: {defeated: false, lethal: 0, temporary: {stun: 10, lethal: 10}}}}}}
    - {do: damage, targets: [hero], lethal: 10, expect: {state: {waiting: [], combatants: {hero: {defeated: true}}}}}

deft-strikes:
  combatants:
    hero: {profile: hero, class: blackcoat, rank: 1, at: [5, 5], weapons: [shortblade, knife, pistol]}
    foe: {profile: foe, at: [6, 5], flat_footed: false}
  decks:
    hero: [AC, KC, KD, 2D, 3D, QC, QD]
    gm: [2C, 5D, 9D, 4D]
  steps:
    - {do: start, phases: {hero: 0, foe: 90}}
    - {do: attack, actor: hero, target: foe, expect: {state: {waiting: [{actor: hero, decision: deft-strikes}]}}}
    - {do: react, actor: hero, to: [3, 5], expect: {refused: too-far}}
    # The step leaves the foe's reach, and provokes nothing.
    - {do: react, actor: hero, to: [4, 5], expect: {state: {waiting: [], combatants: {hero: {at: [4, 5], next: 5}}}}}
    - &shot {do: attack, actor: hero, target: foe, weapon: pistol, expect: {result: {attack: {shots: [{hit: false}]}}, state: {waiting: []}}}
    - {do: set, actor: hero, weapons: [pistol, longblade]}
    - {<<: *shot, expect: {result: {attack: {shots: [{hit: true}]}}, state: {waiting: []}}}

confident-flourish:
  combatants:
    hero: {profile: hero, class: blackcoat, rank: 2, at: [5, 5], stats: {PX: 2, HS: 2, PC: 5}, weapons: [longblade, great-axe, pistol], powers: [punch]}
    foe: {profile: foe, at: [6, 5]}
  steps:
    - {do: start, phases: {hero: 0, foe: 90}}
    # 4, with PX 2 and the 3 by which PC is above HS.
    - {do: attack, actor: hero, target: foe, weapon: longblade, expect: {result: {attack: {shots: [{stun: 9}]}}}}
    - {do: attack, actor: hero, target: foe, weapon: great-axe, expect: {result: {attack: {shots: [{stun: 9}]}}}}
    - {do: attack, actor: hero, target: foe, weapon: pistol, expect: {result: {attack: {shots: [{stun: 7}]}}}}
    - {do: attack, actor: hero, target: foe, weapon: unarmed, expect: {result: {attack: {shots: [{stun: 2}]}}}}
    - {do: punch, actor: hero, target: foe, expect: {result: {power: {targets: [{stun: 3}]}}}}
    # Nobody would choose the lower Aspect.
    - {do: set, actor: hero, stats: {PC: 1}}
    - {do: attack, actor: hero, target: foe, weapon: longblade, expect: {result: {attack: {shots: [{stun: 6}]}}}}

aggressive-feints:
  combatants:
    hero: {profile: hero, class: blackcoat, rank: 3, at: [5, 5], weapons: [longblade, great-axe, pistol, heavy-rifle]}
    foe: {profile: foe, at: [6, 5]}
  steps:
    - {do: start, phases: {hero: 0, foe: 90}}
    - {do: attack, actor: hero, target: foe, weapon: great-axe, expect: {result: {cost: 5}, state: {waiting: []}}}
    - {do: attack, actor: hero, target: foe, weapon: heavy-rifle, expect: {result: {cost: 5}, state: {waiting: []}}}
    - {do: attack, actor: hero, target: foe, weapon: pistol, expect: {result: {cost: 4}, state: {waiting: []}}}
    - {do: attack, actor: hero, target: foe, weapon: longblade, expect: {result: {cost: 4}}}
    - {do: react, actor: hero, expect: {state: {combatants: {foe: {at: [7, 5]}}}}}
    - {do: charge, actor: hero, target: foe, weapon: longblade, to: [6, 5], expect: {result: {cost: 7}}}
    - {do: decline, actor: hero, expect: {state: {combatants: {foe: {at: [7, 5]}}}}}

beguiling-riposte:
  combatants:
    # The longblade keeps Deft Strikes out of it.
    hero: {profile: hero, class: blackcoat, rank: 4, at: [5, 5], stats: {PC: 3, HS: 3}, weapons: [pistol, shortblade, longblade]}
    foe: {profile: foe, at: [6, 5], stats: {ER: 1}, weapons: [knife]}
    other: {profile: foe, at: [5, 6], weapons: [knife]}
  steps:
    - {do: start, phases: {hero: 0, foe: 90, other: 90}}
    - {do: attack, actor: hero, target: foe, weapon: longblade, expect: {state: {waiting: [{decision: aggressive-feints}]}}}
    - {do: decline, actor: hero}
    - {do: attack, actor: hero, target: foe, weapon: pistol, expect: {result: {attack: {cards: 2}}}}
    - {do: react, actor: hero, reaction: beguiling-riposte}
    # The mark gives any attack a card, and only melee the damage. The foe has lost 3 and 6, and now 6 and 3.
    - {do: attack, actor: hero, target: foe, weapon: pistol, expect: {result: {attack: {cards: 3, shots: [{stun: 6}]}}, state: {waiting: []}}}
    - {do: attack, actor: hero, target: foe, weapon: shortblade, expect: {result: {attack: {cards: 3, shots: [{stun: 3}]}}}}
    - {do: decline, actor: hero, expect: {state: {combatants: {foe: {stun: 81}}}}}
    - &struck
      do: attack
      actor: foe
      target: hero
      overrule: true
      expect: {result: {attack: {shots: [{defense_cards: 2}]}}, state: {combatants: {foe: {stun: 78}}}}
    # There is one mark, and it moves.
    - {do: attack, actor: hero, target: other, weapon: shortblade, expect: {result: {attack: {cards: 2, shots: [{stun: 3}]}}}}
    - {do: react, actor: hero, reaction: beguiling-riposte}
    - {do: decline, actor: hero}
    - {<<: *struck, expect: {result: {attack: {shots: [{defense_cards: 1}]}}, state: {combatants: {foe: {stun: 78}}}}}

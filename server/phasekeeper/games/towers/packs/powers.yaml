# A few powers to begin from. The game's spells aren't on its published pages, so these are made up.
rules: 99-towers
title: House powers

keywords:
  fire: {name: Fire}

conditions:
  warded: {name: Warded, phases: 20, effects: [{resilience: 2}], house: true}

actions:
  bolt:
    {name: Bolt, kind: power, cost: 5, mana: 1, target: enemy, range: 12, attack: SA, against: PD, damage: 7, provokes: true, house: true}
  burst:
    name: Fire Burst
    kind: power
    cost: 8
    mana: 3
    mana_type: fire
    target: area
    range: 12
    area: {burst: 2}
    attack: SA
    against: PD
    damage: 6
    inflict: [burning]
    keywords: [fire]
    provokes: true
    house: true
  healing-touch: {name: Healing Touch, kind: power, cost: 5, mana: 2, target: ally, heal: 8, end: [bleeding], house: true}
  ward: {name: Ward, kind: power, cost: 4, mana: 1, target: ally, range: 6, inflict: [warded], house: true}
  grenade:
    name: Grenade
    kind: power
    cost: 6
    uses: 1
    target: area
    range: 8
    area: {burst: 2}
    attack: PA
    against: PD
    damage: 9
    push: 1
    provokes: true
    house: true
  shove: {name: Shove, kind: power, cost: 4, target: enemy, attack: PA, against: PD, push: 1, house: true}
  trip: {name: Trip, kind: power, cost: 4, target: enemy, attack: PA, against: PD, inflict: [prone], house: true}

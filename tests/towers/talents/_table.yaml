# What every talent's scenario begins from. Its own keys, and its own decks one by one, replace these.
rules: 99-towers
map: {size: [60, 12]}
packs:
  - builtin: classes
  - profiles:
      # Unarmored, and one card for everything. The foes share one initiative flip.
      hero: {kind: pc, stats: {N: 1, PA: 1, PD: 1, SA: 1, STUN: 20, LETHAL: 10}}
      foe: {kind: npc, group: foes, stats: {N: 1, PA: 1, PD: 1, STUN: 99, LETHAL: 20}, weapons: [pistol, knife]}
    weapons:
      heavy-gun: {damage: 7, increment: 8, keywords: [heavy]}
    traits:
      steady: {effects: [{immune: dazed}]}
    actions:
      glow: {kind: power, cost: 5, mana: 1, mana_type: light, target: self}
      flame: {kind: power, cost: 5, mana: 1, mana_type: fire, target: self}
      gloom: {kind: power, cost: 5, mana: 1, mana_type: dark, target: self}
      cantrip: {kind: power, cost: 5, mana: 1, target: self}
      potion: {kind: power, cost: 5, target: self, heal: 1}
      spark: {kind: power, cost: 5, mana: 1, target: enemy, range: 30, attack: SA, damage: 3}
      rune-shot: {kind: power, cost: 5, mana: 1, target: enemy, range: 30, attack: SA, damage: 3, keywords: [gun-spell]}
      blast: {kind: power, cost: 5, mana: 2, range: 30, area: {burst: 1}, attack: SA, damage: 3}
      dart: {kind: power, cost: 5, target: enemy, range: 30, attack: PA, damage: 3}
      punch: {kind: power, cost: 5, target: enemy, attack: PA, damage: 3}
      terror: {kind: power, cost: 5, target: enemy, range: 30, attack: PA, damage: 3, keywords: [fear]}
      lure: {kind: power, cost: 5, target: enemy, range: 30, attack: PA, damage: 3, keywords: [charm]}
# Each first card is for initiative. With these a PC always hits and is always missed, and nobody turns a Heart.
decks:
  hero: [AC, KC, KD, KS, QC, QD, QS, JC, JD, JS, 10C, 10D, 10S, 9C, 9D, 9S]
  ally: [9C, KC, KD, KS, QC, QD, QS, JC, JD, JS, 10C, 10D, 10S]
  gm: [2C, 2D, 2S, 3C, 3D, 3S, 4C, 4D, 4S, 5C, 5D, 5S, 6C, 6D, 6S]

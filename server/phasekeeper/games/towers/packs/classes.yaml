# The classes whose pages could be read. `house: true` marks a ruling where the page leaves something open.
# A class's +1 Aspect and +1 Combat Value, its skills and its spells are on the sheet, not here.
rules: 99-towers
title: Classes and talents

classes:
  aethermage:
    name: Aethermage
    source: https://99towers.org/?p=169
  blackcoat:
    name: Blackcoat
    source: &blackcoat https://99towers.org/classes/class-blackcoat
    talents: [deft-strikes, confident-flourish, aggressive-feints, beguiling-riposte]
  career-officer:
    name: Career Officer
    source: &officer https://99towers.org/class-career-officer
    talents: [seen-it-all, form-a-line, stop-laying-about, you-will-hold, lungs-of-steel]
  chaplain:
    name: Chaplain
    source: &chaplain https://99towers.org/?p=189
    talents: [chaplain-1, chaplain-2, chaplain-3, chaplain-4, chaplain-5]
  church-vanguard-knight:
    name: Church Vanguard Knight
    source: &knight https://99towers.org/classes/class-church-vanguard-knight
    talents: [defensive-movements, faithful-bulwark, disciplined-attacker, designated-target, holy-guardian]
  collegiate-mage:
    name: Collegiate Mage
    source: &mage https://99towers.org/classes/class-collegiate-mage
    talents: [collegiate-mage-1, collegiate-mage-2, collegiate-mage-3, collegiate-mage-4, collegiate-mage-5]
  fade:
    name: Fade
    source: &fade https://99towers.org/?p=216
    talents: [steel-resolve, distracted-prey, work-within-the-night, master-of-the-hunt, unite-in-the-darkness]
  grailwarden:
    name: Grailwarden
    source: &warden https://99towers.org/classes/class-grailwarden
    talents: [grailwarden-1, wardens-strike, hold-the-line, wardens-designated-target, force-of-will]
  gun-mage:
    name: Gun Mage
    source: &gun-mage https://99towers.org/classes/class-gun-mage
    talents: [gun-mage-1, gun-mage-2, gun-mage-3, gun-mage-4, gun-mage-5]
  gunslinger:
    name: Gunslinger
    source: &gunslinger https://99towers.org/?p=232
    talents: [pistol-mastery, respond-in-kind, fan-the-hammer, equilibrium, between-the-eyes]
  hanging-judge:
    name: Hanging Judge
    source: &judge https://99towers.org/?p=235
    talents: [sense-guilt, swift-justice]
  marshal:
    name: Marshal
    source: &marshal https://99towers.org/classes/class-marshal
    talents: [justice-for-all]
  rifleman:
    name: Rifleman
    source: &rifleman https://99towers.org/?p=242
    talents: [gauge-the-distance, push-them-back, point-blank-combat, suppressing-fire, center-mass]
  sentinel:
    name: Sentinel
    source: &sentinel https://99towers.org/classes/class-sentinel
    talents: [heavy-armor-expertise, the-immovable-object, heavy-weapon-assault, devastating-blow, last-stand]
  skirmisher:
    name: Skirmisher
    source: &skirmisher https://99towers.org/classes/class-skirmisher
    talents: [strike-to-kill, fleeting-target, always-in-motion, exploit-any-opportunity, conservation-of-strength]
  sniper:
    name: Sniper
    source: &sniper https://99towers.org/classes/class-sniper
    talents: [careful-aim, unseen-shot, crack-shot, controlled-breathing, find-their-weak-spot]

keywords:
  rifle: {name: Rifle}
  light: {name: Light Weapon}
  heavy: {name: Heavy Weapon}
  two-handed: {name: Two-Handed}
  fear: {name: Fear}
  charm: {name: Charm}
  gun-spell: {name: Gun Spell, text: A spell that includes a ranged attack., house: true}

# The class pages name these, but their figures couldn't be read.
weapons:
  shortblade: {name: Shortblade, attack: 1, damage: 3, keywords: [light, blade], house: true}
  great-axe: {name: Great Axe, attack: 0, damage: 7, keywords: [heavy, two-handed], house: true}
  heavy-rifle: {name: Heavy Rifle, attack: 1, damage: 9, increment: 12, shots: 4, keywords: [rifle, two-handed], house: true}

armor:
  heavy: {name: Heavy Armor, defense: 1, resilience: 2, effects: [{skill_flip: -1}], house: true}

# Only the holder of the `trait` has each of these.
actions:
  form-a-line:
    {name: Form a Line!, kind: power, cost: 0, trait: form-a-line, target: area, range: 10, area: {burst: 0}, mark: form-a-line}
  stop-laying-about:
    {name: Stop Laying About!, kind: power, cost: 0, trait: stop-laying-about, target: ally, range: 10, end: [prone]}
  designated-target:
    {name: Designated Target, kind: power, cost: 0, uses: 1, trait: designated-target, target: enemy, range: 100, mark: designated-target}
  wardens-mark:
    {name: Warden's Mark, kind: power, cost: 0, mana: 1, trait: grailwarden-1, target: enemy, range: 100, mark: grailwarden-1}
  wardens-designated-target:
    name: Designated Target
    kind: power
    cost: 0
    trait: wardens-designated-target
    target: enemy
    range: 100
    mark: wardens-designated-target

conditions:
  defensive-movements: {name: Defensive Movements, until: next-up, effects: [{defense_shift: 1}], house: true}
  steel-resolve: {name: Steel Resolve, until: next-action, effects: [{defense_shift: 1}], house: true}
  always-in-motion: {name: Always in Motion, until: next-action, effects: [{defense_shift: 1}], house: true}
  careful-aim:
    name: Careful Aim
    ends_with: aiming
    stacks_to: 99
    effects: [{damage: 1, when: {action: attack, range: ranged}}]
  aiming-a-spell:
    name: Aiming a Spell
    ends_with: aiming
    stacks_to: 3
    effects: [{attack_shift: 1, when: {action: spell, weapon: gun-spell}}]
    house: true
  devastated: {name: Devastated, ends_with: dazed, effects: [{pierced: 5}], house: true}
  slowed: {name: Slowed, severity: minor, effects: [{speed_times: 0.5}], house: true}

traits:
  # Blackcoat
  deft-strikes:
    name: Deft Strikes
    text: Land a hit while you carry nothing but pistols and light weapons, and you can take a free step of 1 space. A knife counts as light.
    source: *blackcoat
    house: true
    reactions: [{after: hitting, when: {holding_only: [light, knife, pistol]}, step: 1}]
  confident-flourish:
    name: Confident Flourish
    text: A one-handed melee weapon deals as much more damage as your PC is above your HS.
    source: *blackcoat
    effects:
      - damage: 1
        per: {stat: PC, less: HS}
        when: {range: melee, action: &strikes [attack, charge, opportunity-attack, reaction]}
        unless: &not-one-handed {weapon: [two-handed, unarmed]}
  aggressive-feints:
    name: Aggressive Feints
    text: Attacks and charges take 1 phase less with a pistol or a one-handed melee weapon. When that melee weapon hits, you can drive the target back 1 space.
    source: *blackcoat
    effects:
      - {cost: -1, when: {action: &attacks [attack, charge], range: melee}, unless: *not-one-handed}
      - {cost: -1, when: {action: *attacks, range: ranged, weapon: pistol}}
    reactions: [{after: hitting, when: {range: melee, action: *strikes}, unless: *not-one-handed, push: 1}]
  beguiling-riposte:
    name: Beguiling Riposte
    text: Hit with a pistol or a light weapon, and you can put your one mark on that enemy. You have flip+1 to attack it and to defend against it, and +1 melee damage. Whenever it attacks you, it loses your PC in STUN, which ER doesn't lessen.
    source: *blackcoat
    house: true
    effects:
      - {attack_flip: 1, defense_flip: 1, when: {marked: beguiling-riposte}}
      - {damage: 1, when: {marked: beguiling-riposte, range: melee, action: *strikes}}
    reactions:
      - {after: hitting, when: {weapon: [light, knife, pistol], action: *strikes}, mark: for-the-fight}
      - {after: being-attacked, when: {marked: beguiling-riposte}, stun: PC, automatic: true}

  # Career Officer
  seen-it-all:
    name: Seen It All
    text: Your opportunity attacks have flip+1. So do those of allies up to 10 spaces away, who also regain 5 STUN with each.
    source: *officer
    effects: [{attack_flip: 1, when: {action: opportunity-attack}, once: seen-it-all}]
    aura: {gives: seen-it-all-aura, within: 10}
  form-a-line:
    name: Form a Line!
    text: Pick a square up to 10 spaces away, at no cost in phases. While one of your side stands there, all of your side on it or next to it have +1 ER, you too.
    source: *officer
    house: true
    aura: {gives: form-a-line-aura, within: 1, from_mark: true, holder_too: true}
  stop-laying-about:
    name: Stop Laying About!
    text: Your attacks and charges take 1 phase less. On your turn, get a prone ally up to 10 spaces away on its feet, or yourself, at no cost in phases.
    source: *officer
    effects: [{cost: -1, when: {action: *attacks}}]
  you-will-hold:
    name: You Will Hold!
    text: Powers and weapons with the keyword Fear or Charm do nothing to you. Allies up to 10 spaces away defend against them with flip+1.
    source: *officer
    house: true
    effects: [{immune: [fear, charm]}]
    aura: {gives: you-will-hold-aura, within: 10}
  lungs-of-steel:
    name: Lungs of Steel
    text: Your other four talents reach 20 spaces, not 10.
    source: *officer
    effects: [{range: 10, when: {action: [form-a-line, stop-laying-about]}}]
    widens: {seen-it-all: 10, you-will-hold: 10}

  # Chaplain
  chaplain-1:
    name: Chaplain I
    text: You have 3 Light mana, and know six Light or Neutral spells.
    source: *chaplain
    mana_pool: {light: 3}
  chaplain-2:
    name: Chaplain II
    text: You gain a spell, 1 Light mana and 1 mana of your choice, which is untyped until the profile names it.
    source: *chaplain
    house: true
    mana_pool: {light: 1, any: 1}
  chaplain-3:
    name: Chaplain III
    text: A spell takes 1 phase less when Light mana helps to pay for it. You gain a spell and 1 Light mana.
    source: *chaplain
    mana_pool: {light: 1}
    effects: [{cost: -1, when: {action: spell, paid: light}}]
  chaplain-4:
    name: Chaplain IV
    text: You gain a spell, 1 Light mana and 1 mana of your choice, which is untyped until the profile names it.
    source: *chaplain
    house: true
    mana_pool: {light: 1, any: 1}
  chaplain-5:
    name: Chaplain V
    text: Spend a Fate card to cast a Light spell that you don't know. You still pay its mana.
    source: *chaplain
    fate_cards: 1
    effects: [{allow: unlearned-power, when: {action: spell, school: light}}]

  # Church Vanguard Knight
  defensive-movements:
    name: Defensive Movements
    text: After an action that takes time and attacks nobody, you defend with shift+1 until you are next up.
    source: *knight
    house: true
    effects: [{gain: defensive-movements, unless: {action: [attack, charge, attack-power, no-phases]}}]
  faithful-bulwark:
    name: Faithful Bulwark
    text: In Full Defense you also have defense shift+1, +1 ER and +1 IR. As you take it, you can take a free step of 1 space.
    source: *knight
    house: true
    effects: [{defense_shift: 1, resilience: 1, resist: {IR: 1}, when: {self: full-defense}}]
    reactions: [{after: acting, when: {action: full-defense}, step: 1}]
  disciplined-attacker:
    name: Disciplined Attacker
    text: A Knight weapon attacks with flip+1, and its attacks and charges take 1 phase less.
    source: *knight
    effects:
      - {attack_flip: 1, when: {weapon: knight}}
      - {cost: -1, when: {action: *attacks, weapon: knight}}
  designated-target:
    name: Designated Target
    text: Once a fight, single out an enemy in sight, at no cost in phases. From then on you attack it with flip+1, and with +1 damage in melee. Duels forbid it.
    source: *knight
    house: true
    effects:
      - {attack_flip: 1, when: {marked: designated-target}}
      - {damage: 1, when: {marked: designated-target, range: melee, action: *strikes}}
  holy-guardian:
    name: Holy Guardian
    text: It takes a Fate card. The rest couldn't be read, so see the book.
    source: *knight
    reminder: true

  # Collegiate Mage
  collegiate-mage-1:
    name: Collegiate Mage I
    text: You know six spells, of at least three types, and have 4 elemental mana, no more than 2 alike. It is untyped until the profile names it.
    source: *mage
    house: true
    mana_pool: {any: 4}
  collegiate-mage-2:
    name: Collegiate Mage II
    text: You gain a spell and 1 mana in each of two elements, untyped until the profile names them.
    source: *mage
    house: true
    mana_pool: {any: 2}
  collegiate-mage-3:
    name: Collegiate Mage III
    text: Spells take 1 phase less. You gain a spell and 1 elemental mana, untyped until the profile names it.
    source: *mage
    mana_pool: {any: 1}
    effects: [{cost: -1, when: {action: spell}}]
  collegiate-mage-4:
    name: Collegiate Mage IV
    text: You gain two spells and 1 mana in each of two elements, untyped until the profile names them.
    source: *mage
    house: true
    mana_pool: {any: 2}
  collegiate-mage-5:
    name: Collegiate Mage V
    text: Once a fight, spend a Fate card to cast a Fire, Earth, Air or Water spell that you don't know. You still pay its mana.
    source: *mage
    uses: 1
    fate_cards: 1
    effects: [{allow: unlearned-power, when: {action: spell, school: [fire, earth, air, water]}}]

  # Fade
  steel-resolve:
    name: Steel Resolve
    text: Give up a card on a melee attack, and you defend with shift+1 until your next action.
    source: *fade
    house: true
    optional: true
    effects: [{attack_flip: -1, gain: steel-resolve, when: {action: *attacks, range: melee}}]
  distracted-prey:
    name: Distracted Prey
    text: An attack takes 1 phase less if its target is prone, or outnumbered by having two enemies next to it.
    source: *fade
    house: true
    effects: [{cost: -1, when: {action: attack, target: [prone, outnumbered]}}]
  work-within-the-night:
    name: Work Within the Night
    text: You have hard cover wherever you stand.
    source: *fade
    house: true
    effects: [{cover_at_least: hard}]
  master-of-the-hunt:
    name: Master of the Hunt
    text: Neither sneaking nor rough ground slows you.
    source: *fade
    reminder: true
  unite-in-the-darkness:
    name: Unite in the Darkness
    text: Allies up to 5 spaces away never have less than soft cover.
    source: *fade
    aura: {gives: unite-in-the-darkness-aura, within: 5}

  # Grailwarden
  grailwarden-1:
    name: Grailwarden I
    text: You have 1 Neutral mana, which is for talents. Spend 1, and no phases, to put your one Warden's Mark on an enemy in sight. That enemy can't make opportunity attacks on you.
    source: *warden
    house: true
    mana_pool: {neutral: 1}
    effects: [{waive: opportunity-attack, when: {marked: grailwarden-1}}]
  wardens-strike:
    name: Warden's Strike
    text: When your Knight weapon does damage, you can spend 1 mana to daze the target.
    source: *warden
    mana: 1
    reactions: [{after: damaging, when: {weapon: knight}, inflict: dazed}]
  hold-the-line:
    name: Hold the Line
    text: Spend 1 mana to stop a moving enemy that your opportunity attack has hit, or to take 1 phase off an attack or a charge.
    source: *warden
    mana: 1
    effects: [{cost: -1, when: {action: *attacks}}]
    reactions: [{after: hitting, when: {action: opportunity-attack}, halt: true}]
  wardens-designated-target:
    name: Designated Target (Grailwarden)
    text: Your pool gains 1 Neutral mana. Single out one enemy in sight at a time, at no cost, and you attack it with flip+1 and +1 damage. Duels forbid it.
    source: *warden
    house: true
    mana_pool: {neutral: 1}
    effects: [{attack_flip: 1, damage: 1, when: {marked: wardens-designated-target}}]
  force-of-will:
    name: Force of Will
    text: When you hit, you can spend as much mana as you like. What each point does couldn't be read, so see the book.
    source: *warden
    reminder: true

  # Gun Mage
  gun-mage-1:
    name: Gun Mage I
    text: You have 2 Neutral mana, and know two Gun Mage spells. Aim helps a spell with the keyword Gun Spell as it does a shot.
    source: *gun-mage
    house: true
    mana_pool: {neutral: 2}
    effects: [{gain: aiming-a-spell, when: {action: aim}}]
  gun-mage-2:
    name: Gun Mage II
    text: Your guns can make opportunity attacks, and you provoke none by shooting or reloading. You gain 1 Neutral mana, a Gun Mage spell and Readied Reload.
    source: *gun-mage
    mana_pool: {neutral: 1}
    effects:
      - {allow: ranged-opportunity-attack}
      - {waive: opportunity-attack, when: {range: ranged, action: [attack, charge, reload]}}
  gun-mage-3:
    name: Gun Mage III
    text: You can cast a Gun Mage spell and a different spell together. They share one ranged attack, which has the bonuses of both. You gain two spells.
    source: *gun-mage
    reminder: true
  gun-mage-4:
    name: Gun Mage IV
    text: Spells take 1 phase less.
    source: *gun-mage
    effects: [{cost: -1, when: {action: spell}}]
  gun-mage-5:
    name: Gun Mage V
    text: A spell that misses every target gives you its mana back. You gain a spell and 1 Neutral mana.
    source: *gun-mage
    house: true
    mana_pool: {neutral: 1}
    reactions: [{after: missing, when: {action: spell}, refund_mana: true, automatic: true}]

  # Gunslinger. Pistol Mastery is in the built-in pack.
  respond-in-kind:
    name: Respond in Kind
    text: Once a fight, when a ranged attack misses you, attack whoever made it.
    source: *gunslinger
    uses: 1
    reactions: [{after: being-missed, when: {range: ranged}, attack: true}]
  fan-the-hammer:
    name: Fan the Hammer
    text: Attacking, charging and reloading take 1 phase less with a pistol.
    source: *gunslinger
    effects: [{cost: -1, when: {action: [attack, charge, reload], weapon: pistol}}]
  equilibrium:
    name: Equilibrium
    text: Respond in Kind can be used SS times a fight, and at least once.
    source: *gunslinger
    raises_uses: {respond-in-kind: SS}
  between-the-eyes:
    name: Between the Eyes
    text: With a pistol, each pair of Hearts counts as three. That adds STUN only if the fight's options give STUN for Hearts.
    source: *gunslinger
    house: true
    effects: [{heart_pairs: 1, when: {weapon: pistol}}]

  # Hanging Judge
  sense-guilt:
    name: Sense Guilt
    text: Your conditions and armor take nothing off your Assessment and Investigation flips. The GM gives them no penalty either.
    source: *judge
    effects: [{waive: skill-penalties, when: {skill: [assessment, investigation]}}]
  swift-justice:
    name: Swift Justice
    text: It comes after a hit. The rest couldn't be read, so see the book.
    source: *judge
    reminder: true

  # Marshal
  justice-for-all:
    name: Justice for All
    text: Whoever begins an opposed flip against your Assessment does so without any Specialization.
    source: *marshal
    reminder: true

  # Rifleman
  gauge-the-distance:
    name: Gauge the Distance
    text: Each range band of your rifle is 2 spaces longer.
    source: *rifleman
    effects: [{increment: 2, when: {weapon: rifle}}]
  push-them-back:
    name: Push Them Back
    text: When your rifle does damage, you can drive the target back 1 space.
    source: *rifleman
    reactions: [{after: damaging, when: {weapon: rifle}, push: 1}]
  point-blank-combat:
    name: Point Blank Combat
    text: With a rifle, attacking, charging and reloading take 1 phase less, and the shot or reload provokes no opportunity attack.
    source: *rifleman
    house: true
    effects: [{cost: -1, waive: opportunity-attack, when: {action: [attack, charge, reload], weapon: rifle}}]
  suppressing-fire:
    name: Suppressing Fire
    text: Fire a second shot in a rifle attack, and a hit deals +1 damage and dazes. Your rifle can also make opportunity attacks, as a melee weapon would.
    source: *rifleman
    house: true
    extra_shots: 1
    effects:
      - {damage: 1, inflict: dazed, when: {action: attack, weapon: rifle}}
      - {allow: ranged-opportunity-attack, when: {weapon: rifle}, always: true}
  center-mass:
    name: Center Mass
    text: Your rifle is Vicious, so its critical hits count one more Heart.
    source: *rifleman
    house: true
    effects: [{extra_hearts: 1, when: {weapon: rifle}}]

  # Sentinel
  heavy-armor-expertise:
    name: Heavy Armor Expertise
    text: Your armor hampers no skill but Stealth.
    source: *sentinel
    effects: [{waive: armor-skill-penalties, unless: {skill: stealth}}]
  the-immovable-object:
    name: The Immovable Object
    text: Your IE is added to your ER.
    source: *sentinel
    house: true
    effects: [{resilience: 1, per: IE}]
  heavy-weapon-assault:
    name: Heavy Weapon Assault
    text: A heavy melee weapon's attacks and charges take 1 phase less.
    source: *sentinel
    effects: [{cost: -1, when: {action: *attacks, weapon: heavy, range: melee}}]
  devastating-blow:
    name: Devastating Blow
    text: Spend a Fate card as you attack. A hit dazes the target, and until that ends its ER counts 5 less against later hits, down to 0.
    source: *sentinel
    house: true
    fate_cards: 1
    effects: [{inflict: [dazed, devastated], when: {action: *attacks}}]
  last-stand:
    name: Last Stand
    text: As you would fall, spend a Fate card to fight on. For this fight you have your maximum LETHAL as both temporary STUN and temporary LETHAL.
    source: *sentinel
    fate_cards: 1
    reactions: [{after: falling, temporary: LETHAL}]

  # Skirmisher
  strike-to-kill:
    name: Strike to Kill
    text: A Power Attack doesn't lower your Defense.
    source: *skirmisher
    reminder: true
  fleeting-target:
    name: Fleeting Target
    text: Until your next action, you defend with shift+1 against the enemy you last hit.
    source: *skirmisher
    house: true
    effects: [{defense_shift: 1, when: {marked: fleeting-target}}]
    reactions: [{after: hitting, mark: until-next-action, automatic: true}]
  always-in-motion:
    name: Always in Motion
    text: After a move or a charge, you defend with shift+1 until your next action.
    source: *skirmisher
    house: true
    effects: [{gain: always-in-motion, when: {action: move}}]
  exploit-any-opportunity:
    name: Exploit any Opportunity
    text: An attack or a charge takes 1 phase less if its target has lost any STUN or LETHAL.
    source: *skirmisher
    house: true
    effects: [{cost: -1, when: {action: *attacks, target: wounded}}]
  conservation-of-strength:
    name: Conservation of Strength
    text: When you fell an enemy, the STUN and LETHAL left over can strike another next to it. That one makes no flip, and its ER doesn't count.
    source: *skirmisher
    house: true
    reactions: [{after: felling, spill: true}]

  # Sniper
  careful-aim:
    name: Careful Aim
    text: Every Aim in a row gives the shot that follows +1 damage. It is lost whenever the aim is.
    source: *sniper
    effects: [{gain: careful-aim, when: {action: aim}}]
  unseen-shot:
    name: Unseen Shot
    text: Targets past the first range band are one band closer for you.
    source: *sniper
    effects: [{band: -1}]
  crack-shot:
    name: Crack Shot
    text: An aimed shot ignores soft and hard cover. After any critical shot, choose whether the target is Bleeding, Prone, Slowed (half speed) or Dazed.
    source: *sniper
    house: true
    effects: [{ignore_cover: true, when: {self: aiming, action: attack, range: ranged}}]
    reactions:
      - {after: critical, when: {range: ranged, action: *strikes}, inflict_one_of: [bleeding, prone, slowed, dazed]}
  controlled-breathing:
    name: Controlled Breathing
    text: A rifle's attacks and charges take 1 phase less.
    source: *sniper
    effects: [{cost: -1, when: {action: *attacks, weapon: rifle}}]
  find-their-weak-spot:
    name: Find Their Weak Spot
    text: Spend a Fate card as you shoot, and that shot ignores up to 5 ER.
    source: *sniper
    house: true
    fate_cards: 1
    effects: [{pierce: 5, when: {action: *attacks, range: ranged}}]

  # An Advantage, for anyone. A profile lists it under `traits`, and its rank under `ranks`.
  accelerated-strike:
    name: Accelerated Strike
    text: Take 1 phase off an attack or a charge, twice a fight for each rank.
    source: https://www.99towers.org/advantages/
    uses: {stat: rank, times: 2}
    effects: [{cost: -1, when: {action: *attacks}}]

  # Only an aura gives these.
  seen-it-all-aura:
    name: Seen It All (aura)
    text: Your opportunity attacks have flip+1, and you regain 5 STUN with each.
    source: *officer
    effects: [{attack_flip: 1, when: {action: opportunity-attack}, once: seen-it-all}]
    reactions: [{after: attacking, when: {action: opportunity-attack}, heal: 5, automatic: true}]
  form-a-line-aura:
    name: Form a Line! (aura)
    text: You have +1 ER.
    source: *officer
    effects: [{resilience: 1}]
  you-will-hold-aura:
    name: You Will Hold! (aura)
    text: You defend against Fear and Charm with flip+1.
    source: *officer
    house: true
    effects: [{defense_flip: 1, when: {weapon: [fear, charm]}}]
  unite-in-the-darkness-aura:
    name: Unite in the Darkness (aura)
    text: You never have less than soft cover.
    source: *fade
    effects: [{cover_at_least: soft}]

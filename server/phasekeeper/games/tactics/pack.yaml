# The built-in pack for tactical exchanges. docs/tactics.md says how to extend it.
rules: tactics
title: Tactical exchanges

# A tactic with no `basis` is a house one, and so is every cell in its row and column.
tactics:
  direct: {offense: 0, defense: 0, basis: source}
  overwhelming-offense: {offense: 2, defense: -2, basis: source}
  defensive: {offense: -2, defense: 2, basis: source}
  cover-and-move: {name: Cover and Move, offense: -1, defense: 1, basis: source}
  draw-and-counter: {name: Draw and Counter, offense: 0, defense: 0, basis: source}
  target-extremities: {offense: 0, defense: 0, basis: source}
  beat-the-weapon-aside: {name: Beat the Weapon Aside, offense: 0, defense: 0, basis: source}

# Who has the edge, over whom, and on what basis.
edges:
  beat-the-weapon-aside: {target-extremities: source}
  draw-and-counter: {overwhelming-offense: house}
  target-extremities: {defensive: house}
  direct: {beat-the-weapon-aside: house}

# The cells that the source gives outright. They change no number: a cell is marked `source` while it agrees.
attested:
  defensive: {overwhelming-offense: {offense: 0, defense: 0}}
  draw-and-counter: {cover-and-move: {offense: -1, defense: 1}}
  overwhelming-offense: {direct: {offense: 2, defense: -2}}
  beat-the-weapon-aside: {target-extremities: {offense: 1, defense: 1}}

# The source leaves dice and damage to the host game, so all that follows is house.
weapons:
  knife: {damage: 1}
  club: {damage: 2}
  sword: {damage: 3}
  pistol: {damage: 2, ranged: true}
  shotgun: {damage: 3, ranged: true}
  rifle: {damage: 4, ranged: true}

profiles:
  bystander: {pool: 2}
  thug: {pool: 4, weapons: [club]}
  gunman: {pool: 4, weapons: [pistol, knife]}
  duelist: {pool: 6, armor: 1, weapons: [sword]}
  officer: {pool: 6, armor: 2, weapons: [pistol, club]}
  soldier: {pool: 7, armor: 3, weapons: [rifle, knife]}

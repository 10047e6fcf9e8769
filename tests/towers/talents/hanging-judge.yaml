sense-guilt:
  combatants:
    hero:
      profile: hero
      class: hanging-judge
      rank: 1
      at: [5, 5]
      armor: heavy
      conditions: [dazed]
      skills: {assessment: 3, investigation: 3, notice: 3}
  steps:
    - {do: skill-flip, actor: hero, skill: assessment, expect: {result: {attempt: {flip: {count: 3}}}}}
    - {do: skill-flip, actor: hero, skill: investigation, expect: {result: {attempt: {flip: {count: 3}}}}}
    - {do: skill-flip, actor: hero, skill: notice, expect: {result: {attempt: {flip: {count: 1}}}}}

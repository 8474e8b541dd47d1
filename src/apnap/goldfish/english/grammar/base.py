"""The grammar, and its small words."""

from apnap.goldfish.english.patterns import Grammar

GRAMMAR = Grammar()
add, means = GRAMMAR.add, GRAMMAR.means

add("i", "i | we | you | (the | my | this) deck")
add("my", "the | my | our | your")
add("opponent", "[the | my | our | an] (opponent | opp | goldfish)")
add("field", "[<my>] (battlefield | board | field | table | bf)")
add("graveyard", "[<my>] (graveyard | yard | grave | gy | bin)")
add("have", "have | has | had | got | having")
add(
    "auxiliary",
    "is | are | am | was | were | be | been | being | has | have | had | get | gets | got | do"
    " | does | did | can | could | will | must | should | able to | managed to | manage to"
    " | want to | need to | needs to | already | both | all | currently | still",
)
# What comes between a subject and its verb. Its value is whether it holds a `not`.
means("helping", "<auxiliary> [<auxiliary> [<auxiliary>]]", False)
means("helping", "[<auxiliary>] (not [yet] | never) [<auxiliary> [<auxiliary>]]", True)

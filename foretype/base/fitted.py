"""The scoring constants that are fitted to text, rather than chosen.

``python -m benchmarks.tune DATA`` fits them on one half of each test set, and rewrites the values
here; benchmarks/accuracy.md reports the other half. Read each as ``fitted.NAME`` where it is
used, so that the tuner can try other values.
"""

# The channel: -log P(typed | meant), in nats, for a slip of the fingers or of memory.
SLIP_COST = 2.29
EDIT_SCALE = 0.986  # times the edits' own costs
FIRST_LETTER_COST = 1.95
UNFINISHED_COST = 1.34  # more, for a slip in a word that is also not finished
# The same for a word that is spelt by ear, however far from its real letters that leads.
BY_EAR_COST = 3.95
BY_EAR_SCALE = 0.532  # times the edits' own costs
BY_EAR_SOUND_COST = 1.36  # for each sound that is not the word's
BY_METAPHONE_COST = 6.89  # in place of those two, where only the Metaphone keys agree
BY_EAR_UNFINISHED_COST = 0.952
CONFUSION_COST = 2.93  # "their" for "there"

# The verdict: the log-odds that a word which the dictionary lacks is misspelt are the sum of each
# piece of evidence in spelling/evidence.py times its weight.
EVIDENCE_WEIGHTS: dict[str, float] = {
    "bias": -3.41,
    "as a slip": 0.242,
    "typical slip": 0.0314,
    "near a common word": 0.318,
    "ill formed": 0.0133,
    "length": 0.238,
    "short": 0.44,
    "written": -1.02,
    "written too often": -0.432,
    "too often in the corpus": -0.0357,
    "name in the corpus": 0.344,
    "rare word": -1.83,
    "obscure word": -1.18,
    "name": 0.257,
    "foreign": -0.272,
    "known misspelling": 2.7,
    "derived": -1.27,
    "slip of a name": -1.7,
    "capital, bias": -2.94,
    "capital, as a slip": 0.0141,
    "capital, typical slip": 0.0744,
    "capital, ill formed": 0.0535,
    "capital, length": 0.204,
    "capital, written": 0.462,
    "capital, name": -1.13,
    "capital, foreign": 0.103,
    "capital, known misspelling": -1.02,
    "capital, name in the corpus": -0.8,
    "capital, derived": 1.02,
    "capital, given name": -1.24,
    "chosen capital": -2.42,
    "chosen capital, slip of a name": 0.309,
}

# Space. The log-odds that the word is misspelt, in its context, must reach the first figures...
SURE_MISSPELT = 0.8
SURE_MISSPELT_OPENING = 1.0  # with the capital of a sentence's start
SURE_MISSPELT_CAPITAL = 1.0  # with a capital that the typist chose
CONTEXT_WEIGHT = 0.4  # of the log of how much likelier than usual the fix is here
# ...and the fix's share of all the words that may be meant must reach these.
SURE_SHARE = 0.87
SURE_SHARE_UNAIDED = 0.91  # with no words before it to go by

# Ranking. Each is a probability of what was typed, given the word meant.
MISSED_SPACE = 0.004
CORRECTION_WEIGHT = 2.5  # scales the channel, where corrections compete with completions
STRAY_CAPITAL = 0.04  # a common word, capitalised within a sentence
MISSED_CAPITAL = 0.15  # a name in lower case
EITHER_CASE = 0.4  # the less usual case of a word that has both, such as "May"
NO_START = 0.7  # that a sentence does not really start where it seems to, given a small letter

# The cache model. The weights, where the main model's is 1, of the document's words and of the
# followers of its last one, two and three.
CACHE_WORDS = 0.25
CACHE_WORDS_HALF_AT = 250.0  # tokens; the words of so short a text have half of that weight
CACHE_AFTER_ONE = 0.125
CACHE_AFTER_TWO = 0.2
CACHE_AFTER_THREE = 0.6
RECENCY_BONUS = 3.0  # a word that was just used counts so much more
JUST_USED = 0.1  # but the last two tokens are the least likely to come next
RARITY_POWER = 0.15  # the rarer the last word, the less the model knows of what follows it
FIT_POWER = 0.6  # of P(word | context) / P(word), which scales a word's share
BEST_FIT = 100.0  # the most that this ratio counts for
CACHE_RESCALING = 0.5  # of P(word | context) times the word's uses over those that were expected

# The profile, over the main model and over the boost. profile/constants.py has the formulas.
PROFILE: dict[str, float] = {
    "prior_words": 10100.0,
    "favour_power": 0.849,
    "new_word": 2.11e-07,
    "trust_odds": 0.183,
    "trust_slope": 0.753,
    "discount": 3.77,
    "strength": 0.989,
    "variety_1": 2.83,
    "variety_2": 1.48,
    "variety_3": 0.96,
}
PROFILE_BOOSTED: dict[str, float] = {
    "prior_words": 111000.0,
    "favour_power": 0.202,
    "new_word": 1.28e-07,
    "trust_odds": 0.116,
    "trust_slope": 4.78,
    "discount": 5.72,
    "strength": 0.336,
    "variety_1": 11.6,
    "variety_2": 1.8,
    "variety_3": 2.7,
}

"""The evaluator's weights, as `battletable_ai.training.battle_of` writes them."""

WEIGHTS = [
    0.197,  # constant
    2.082,  # active: points
    -1.109,  # active: cavalry
    0.204,  # active: cavalry worth
    -0.642,  # active: infantry
    0.029,  # active: infantry worth
    -1.262,  # active: spears
    0.140,  # active: spears worth
    -1.099,  # active: archers
    0.140,  # active: archers worth
    -0.059,  # active: jacks
    -0.167,  # active: queens
    0.028,  # active: kings
    -0.022,  # active: best archers
    -0.018,  # active: weakest unit
    -0.692,  # active: hand size
    0.065,  # active: hand worth
    -0.112,  # active: best two cards
    0.056,  # active: best four cards
    0.293,  # active: royals in hand
    0.295,  # active: arrow gain
    0.062,  # active: best lead
    1.867,  # active: can win
    -0.123,  # active: can win easily
    0.228,  # active: winning attacks
    -1.987,  # waiting: points
    0.118,  # waiting: cavalry
    -0.227,  # waiting: cavalry worth
    -0.074,  # waiting: infantry
    -0.059,  # waiting: infantry worth
    0.476,  # waiting: spears
    -0.185,  # waiting: spears worth
    0.269,  # waiting: archers
    -0.196,  # waiting: archers worth
    0.014,  # waiting: jacks
    0.080,  # waiting: queens
    -0.171,  # waiting: kings
    0.049,  # waiting: best archers
    0.073,  # waiting: weakest unit
    1.381,  # waiting: hand size
    -0.035,  # waiting: hand worth
    0.095,  # waiting: best two cards
    -0.146,  # waiting: best four cards
    -0.235,  # waiting: royals in hand
    -0.111,  # waiting: arrow gain
    -0.051,  # waiting: best lead
    -0.152,  # waiting: can win
    -0.052,  # waiting: can win easily
    -0.163,  # waiting: winning attacks
]

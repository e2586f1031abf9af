"""A player's own seat at a fight: what it shows, and what it may send.

    known = known_fight(state, log, overlooked(state, doll))
    view = seat_view(known, doll, Pick())
    command = judge(known, doll, Die(token=view.question.token, face=4), takes_turns=False)

A seat speaks in the ids of its view. All that it is shown or told follows from what its doll knows.
"""

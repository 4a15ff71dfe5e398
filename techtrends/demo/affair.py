"""The demo's saga: a bad week at an invented firm."""

# Each turn's days before today, and its headlines on different sites.
TURNS = (
    (5, ["Some Thistlepay balances look wrong this morning"]),
    (
        4,
        [
            "Thistlepay freezes all payments after a rounding bug drains accounts",
            "Rounding bug drains accounts, and Thistlepay freezes all payments",
            "Thistlepay: all payments frozen after rounding bug drains accounts",
        ],
    ),
    (4, ["Bakeries and ferries go back to cash while Thistlepay is frozen"]),
    (3, ["An engineer warned Thistlepay of the rounding bug a year ago"]),
    (
        3,
        [
            "Central bank sends inspectors into Thistlepay headquarters",
            "Inspectors from central bank arrive at Thistlepay headquarters",
        ],
    ),
    (2, ["What Thistlepay teaches us about storing money in floats"]),
    (2, ["Thistlepay customers swap tips on rebuilding their ledgers"]),
    (
        1,
        [
            "Thistlepay restores service and promises to refund every penny",
            "Service restored at Thistlepay, which promises to refund every penny",
        ],
    ),
    (1, ["The Thistlepay post-mortem, annotated"]),
)

"""The ISO codes of currencies, by their signs, codes and names in lower case."""

SIGNS = {"$": "USD", "€": "EUR", "£": "GBP", "¥": "JPY", "₹": "INR", "₩": "KRW"} | {
    f"{prefix}$": code
    for code, prefixes in {
        "USD": "us usd", "AUD": "a au aud", "CAD": "c ca cad", "NZD": "nz", "SGD": "s sg",
        "HKD": "hk", "BRL": "r", "TWD": "nt",
    }.items()
    for prefix in prefixes.split()
}  # fmt: skip
CODES = {code.lower(): code for code in (*SIGNS.values(), "CHF", "CNY", "SEK", "DKK", "NOK")}
UNITS = {
    "dollar": "USD", "euro": "EUR", "pound": "GBP", "yen": "JPY", "yuan": "CNY", "rupee": "INR",
    "franc": "CHF", "rouble": "RUB", "ruble": "RUB",
}  # fmt: skip

"""The languages and MWE categories of PARSEME editions 1.0 to 2.0, with their names."""

from __future__ import annotations

LANGUAGES = {
    "AR": "Arabic",
    "BG": "Bulgarian",
    "CS": "Czech",
    "DE": "German",
    "EGY": "Egyptian",
    "EL": "Greek",
    "EN": "English",
    "ES": "Spanish",
    "EU": "Basque",
    "FA": "Persian",
    "FR": "French",
    "GA": "Irish",
    "GRC": "Ancient Greek",
    "HE": "Hebrew",
    "HI": "Hindi",
    "HR": "Croatian",
    "HU": "Hungarian",
    "IT": "Italian",
    "JA": "Japanese",
    "KA": "Georgian",
    "LT": "Lithuanian",
    "LV": "Latvian",
    "MT": "Maltese",
    "NL": "Dutch",
    "PL": "Polish",
    "PT": "Portuguese",
    "RO": "Romanian",
    "SL": "Slovene",
    "SR": "Serbian",
    "SV": "Swedish",
    "TR": "Turkish",
    "UK": "Ukrainian",
    "ZH": "Chinese",
}

NOT_AN_MWE = "NotMWE"

_VERBAL = {
    "VID": "verbal idiom",
    "LVC.full": "light verb construction",
    "LVC.cause": "causative light verb construction",
    "IRV": "inherently reflexive verb",
    "IVPC.full": "fully idiomatic verb-particle construction",
    "IVPC.semi": "semi-idiomatic verb-particle construction",
    "MVC": "multi-verb construction",
    "IAV": "inherently adpositional verb",
    "LS.ICV": "inherently clitic verb",
}
CATEGORIES = {
    **_VERBAL,
    "VPC.full": _VERBAL["IVPC.full"],
    "VPC.semi": _VERBAL["IVPC.semi"],
    "AdjID": "adjectival idiom",
    "AdpID": "adpositional idiom",
    "AdvID": "adverbial idiom",
    "ConjID": "conjunction idiom",
    "DetID": "determiner idiom",
    "IntjID": "interjection idiom",
    "NID": "nominal idiom",
    "PronID": "pronominal idiom",
    NOT_AN_MWE: "marked as not an MWE",
    **{f"AV.{code}": f"modifier derived from {code}" for code in _VERBAL},
    **{f"NV.{code}": f"nominal derived from {code}" for code in _VERBAL},
    "ID": _VERBAL["VID"],
    "LVC": _VERBAL["LVC.full"],
    "IReflV": _VERBAL["IRV"],
    "VPC": "verb-particle construction",
    "OTH": "other verbal MWE",
}


def language_title(code: str) -> str:
    name = LANGUAGES.get(code.upper())
    return f"{name} ({code})" if name else code

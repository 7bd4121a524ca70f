"""The files in which result codes are looked for, besides saved games, zips and folders."""

TEXT_SUFFIXES = (".txt", ".csv", ".tsv", ".log", ".json", ".html", ".htm", ".eml", ".vtt")
ZIPPED_XML = (".xlsx", ".ods", ".docx")
SUFFIXES = (*TEXT_SUFFIXES, *ZIPPED_XML)

/** The characters of the font that goes into a PDF: Latin, Greek, Cyrillic, punctuation and signs. */
export const PDF_CHARACTERS =
  /[\u0020-\u007e\u00a0-\u017f\u0384-\u03ce\u0400-\u045f\u2013\u2014\u2018-\u201e\u2022\u2026\u2030\u2032\u2033\u2190-\u2193\u2212\u221a\u221e\u2248\u2260\u2264\u2265]/;

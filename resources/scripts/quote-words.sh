# quote_words WORD...
# Prints the words as shell code, each with a space before it.
quote_words() {
    for td_word; do
        printf " '%s'" "$(printf %s "$td_word" | sed "s/'/'\\\\''/g")"
    done
}

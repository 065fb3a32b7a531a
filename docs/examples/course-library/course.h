/* Asks until the answer is a whole number. */
int ask_number(const char *prompt);

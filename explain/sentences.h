#pragma once

#include "explain/survey.h"

/* Writes the answer's headline and detail. */
void put_into_words(const subject *of, const survey *whole, explanation *answer);

/* With enough digits to tell it from 1. */
phrase factor_phrase(double factor);

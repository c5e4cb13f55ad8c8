/* The parts that every page shares. Text that comes from a user goes through html_text. */
#pragma once

#include "compare/wording.h"

void html_text(FILE *out, const char *text);
/* The attributes are ours, and may be "". */
void html_element(FILE *out, const char *tag, const char *attributes, const char *text);

void page_begin(FILE *out, const char *title);
/* The terms are our own <dt> and <dd> elements. */
void page_end(FILE *out, const char *terms);
extern const char comparison_terms[];

/* The class that gives an element the verdict's colours. */
const char *verdict_class(wsm5_verdict verdict);

/* The box that a page opens with. What lies between the two calls goes under its headline. */
void banner_begin(FILE *out, wsm5_verdict verdict, const char *headline);
void banner_end(FILE *out);

void html_list(FILE *out, const phrase *sentences, int count);

/* An entry of a <dl class="facts">. The remark may be "". */
void html_fact(FILE *out, const char *name, const char *value, const char *remark);

/* A table that scrolls sideways on a narrow screen. The caller writes the rows. */
void table_begin(FILE *out, const char *class_name, const char *const *headings, int count);
void table_end(FILE *out);

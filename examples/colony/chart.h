/* The day at a glance: a row for each villager, and a letter for each quarter of an hour. */
#ifndef COLONY_CHART_H
#define COLONY_CHART_H

#include "village.h"

enum {
    CHART_COLUMNS = 24 * 4,
    CHART_OPTIONS = 26
};

/* Zeroed, it is empty. */
typedef struct chart {
    char rows[MOST_VILLAGERS][CHART_COLUMNS + 1];
    int minutes;
    const char *options[CHART_OPTIONS]; /* those seen, for the key; lent by the model */
} chart;

/* Call this after each minute. */
void chart_update(chart *self, const village *seen);
void chart_print(const chart *self, const world *place);

#endif

#include "chart.h"

#include <string.h>

/* An option is shown by its first letter. */
static char letter_of(chart *self, const char *option) {
    for (int i = 0; i < CHART_OPTIONS; i++) {
        if (!self->options[i] || strcmp(self->options[i], option) == 0) {
            self->options[i] = option;
            break;
        }
    }
    return option[0];
}

/* A column shows the last thing that the villager was seen doing in that quarter. */
void chart_update(chart *self, const village *seen) {
    const world *place = &seen->world;
    int column = self->minutes++ / 15;
    for (size_t i = 0; column < CHART_COLUMNS && i < place->villager_count; i++) {
        deem_activity activity = {DEEM_SIZE(deem_activity)};
        deem_agent_activity(seen->ai, place->villagers[i].agent, &activity);
        char *cell = &self->rows[i][column];
        if (activity.option) {
            *cell = letter_of(self, activity.option);
        } else if (*cell == '\0') {
            *cell = ' ';
        }
    }
}

void chart_print(const chart *self, const world *place) {
    printf("\n%6s", "");
    int first = place->minute - self->minutes;
    for (int minute = first; minute < place->minute; minute += 8 * 15) {
        printf("%s%02d:%02d", minute == first ? " " : "   ", minute / 60 % 24, minute % 60);
    }
    puts("");
    for (size_t i = 0; i < place->villager_count; i++) {
        printf("%-6s %s\n", place->villagers[i].name, self->rows[i]);
    }
    printf("%6s", "");
    for (int i = 0; i < CHART_OPTIONS && self->options[i]; i++) {
        printf("%s%c: %s", i == 0 ? " " : ", ", self->options[i][0], self->options[i]);
    }
    puts("");
}

#include "world.h"

#include <math.h>

const char *soldier_name(int number) {
    static const char *const call_signs[SOLDIERS] = {"Alfa", "Bravo", "Delta", "Echo",  "Golf",
                                                     "Kilo", "Lima",  "Mike",  "Oscar", "Papa"};
    return call_signs[number];
}

/* SplitMix64. Each soldier has a stream, so that no roll depends on who acted before. */
static uint64_t random_bits(uint64_t *state) {
    uint64_t bits = *state += 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

static float random_unit(uint64_t *state) {
    return (float)(random_bits(state) >> 40) * 0x1p-24F;
}

void world_init(world *self, const map *ground, rules numbers, uint64_t seed) {
    *self = (world){.ground = ground, .rules = numbers, .keys = keys_make()};
    for (int i = 0; i < SOLDIERS; i++) {
        self->soldiers[i] = (soldier){
            .number = i, .side = i / SQUAD, .random = random_bits(&seed), .died = LONG_AGO};
        self->missiles[i] = (missile){.side = i / SQUAD, .exploded = LONG_AGO};
    }
    for (int i = 0; i < MAP_CELLS; i++) {
        self->taken[i] = self->visited[RED][i] = self->visited[BLUE][i] = LONG_AGO;
    }
}

void world_spawn(world *self, soldier *who) {
    const cell_list *bases = &self->ground->bases;
    int place = who->number % SQUAD % (bases->count / 2);
    who->at = who->next = bases->at[who->side == RED ? place : bases->count - 1 - place];
    who->health = FULL_HEALTH;
    who->loaded = (int)self->rules.magazine;
    who->spare = (int)self->rules.spare_rounds;
    who->missiles = (int)self->rules.missiles;
    who->arrived = who->fired = who->shot_at = who->known.seen = LONG_AGO;
    who->target = NOBODY;
}

float world_since(const world *self, int tick) {
    return tick == LONG_AGO ? INFINITY : (float)(self->tick - tick) / TICKS_PER_SECOND;
}

bool world_is_over(const world *self) {
    return world_since(self, 0) >= self->rules.match_seconds;
}

bool world_has_pickup(const world *self, cell at) {
    return world_since(self, self->taken[cell_index(at)]) >= self->rules.restock_seconds;
}

bool world_is_occupied(const world *self, cell at) {
    for (int i = 0; i < SOLDIERS; i++) {
        if (soldier_is_alive(&self->soldiers[i]) && cell_equals(self->soldiers[i].at, at)) {
            return true;
        }
    }
    return false;
}

/* Blue tries the directions turned round, so that both sides break ties alike. */
cell world_step(const world *self, const soldier *who, cell goal) {
    int steps = map_steps(self->ground, who->at, goal);
    cell best = who->at;
    float least = INFINITY;
    for (int i = 0; i < 4; i++) {
        cell next = cell_beside(who->at, i + 2 * who->side);
        if (map_is_walkable(next) && map_steps(self->ground, next, goal) < steps) {
            float cost =
                cell_distance(next, goal) + (world_is_occupied(self, next) ? MAP_WIDTH : 0.0F);
            if (cost < least) {
                least = cost;
                best = next;
            }
        }
    }
    return best;
}

bool world_has_shot(const world *self, const soldier *who, const soldier *target) {
    return soldier_is_alive(target) &&
           cell_distance(who->at, target->at) <= self->rules.rifle_range &&
           map_has_line(who->at, target->at);
}

void world_shoot(world *self, soldier *who, soldier *target) {
    const rules *rule = &self->rules;
    float far = cell_distance(who->at, target->at) / rule->rifle_range;
    float chance = rule->accuracy_near + far * (rule->accuracy_far - rule->accuracy_near);
    if (map_shelters(target->at, who->at)) {
        chance *= rule->accuracy_in_cover;
    }
    if (random_unit(&who->random) < chance) {
        target->wounds += rule->rifle_damage;
    }
    who->loaded--;
    who->firing = true;
    who->aim = target->number;
}

/* A blast spares its own side, and no crate helps against it. */
void world_explode(world *self, missile *shell) {
    for (int i = 0; i < SQUAD; i++) {
        soldier *enemy = &self->soldiers[side_first(!shell->side) + i];
        if (cell_distance(enemy->at, shell->at) <= self->rules.blast_radius) {
            enemy->wounds += self->rules.missile_damage;
        }
    }
    shell->exploded = self->tick;
}

/* Two who reach for one pickup in the same tick both get it. */
static void take_pickup(world *self, soldier *who) {
    if (map_tile(who->at) == TILE_MEDKIT) {
        who->health = fminf(FULL_HEALTH, who->health + self->rules.medkit_health);
    } else {
        who->spare = (int)self->rules.spare_rounds;
        who->missiles = (int)self->rules.missiles;
    }
    self->taken[cell_index(who->at)] = self->tick;
}

static void settle_soldier(world *self, soldier *who) {
    if (who->taking) {
        take_pickup(self, who);
    }
    if (who->firing) {
        who->target = who->aim;
        who->fired = self->soldiers[who->target].shot_at = self->tick;
    }
    if (!cell_equals(who->at, who->next)) {
        who->at = who->next;
        who->arrived = self->tick;
    }
    self->visited[who->side][cell_index(who->at)] = self->tick;
    who->health = fminf(FULL_HEALTH, who->health - who->wounds);
    if (!soldier_is_alive(who)) {
        who->died = self->tick;
        self->kills[!who->side]++;
    }
}

static bool stands_on_an_ally(const world *self, const soldier *who) {
    for (int i = 0; i < SQUAD; i++) {
        const soldier *ally = &self->soldiers[side_first(who->side) + i];
        bool came_first = ally->arrived < who->arrived ||
                          (ally->arrived == who->arrived && ally->number < who->number);
        if (came_first && soldier_is_alive(ally) && !ally->walking &&
            cell_equals(ally->at, who->at)) {
            return true;
        }
    }
    return false;
}

/* Soldiers can squeeze past each other, but one who stops on an ally's cell must step aside. */
static void make_way(const world *self, soldier *who) {
    if (who->walking || who->taking || !stands_on_an_ally(self, who)) {
        return;
    }
    for (int i = 0; i < 4; i++) {
        cell next = cell_beside(who->at, i + who->number % SQUAD + 2 * who->side);
        if (map_is_walkable(next) && !world_is_occupied(self, next)) {
            who->next = next;
        }
    }
}

void world_settle(world *self) {
    for (int i = 0; i < SOLDIERS; i++) {
        make_way(self, &self->soldiers[i]);
    }
    for (int i = 0; i < SOLDIERS; i++) {
        soldier *who = &self->soldiers[i];
        if (soldier_is_alive(who)) {
            settle_soldier(self, who);
        }
        who->wounds = 0;
        who->walking = who->firing = who->taking = false;
    }
    self->tick++;
}

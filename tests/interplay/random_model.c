#include "random_model.h"
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Each table lists patterns, of which one is drawn. In a pattern, $ and a letter stand for another
   draw: $i an input, $n a node, $l a leaf, $s a span of seconds, $f a fraction, $c a consideration,
   $g a gate, $d a decision, $b an input that may look ahead. */

static const char *const inputs[] = {
    "'input':'agent.mood','default':0.5",
    "'input':'agent.luck'",
    "'input':'context.near','default':$f",
    "'input':'context.near','default':$f",
    "'input':'time.running'",
    "'input':'time.since_ended'",
    "'input':'cheap'",
    "'input':'costly'",
    "'input':'personal'",
    "'input':'= otherwise(agent.mood, $f) * cheap + candidate.current / 4'",
    "'input':'= if(context.team == agent.team, costly, $f)','default':$f",
    "'input':'= context.kind != \\u0027wolf\\u0027 or mod(time.alive, 1) < $f','default':1",
    "'input':'reach','default':$f",
    "'input':'scaled'",
};

static const char *const considerations[] = {
    "{$i}",
    "{$i,'range':[1.5,0]}",
    "{$i,'range':[-1,1],'curve':'deem/quadratic'}",
    "{$i,'curve':{'type':'step','below':0.5}}",
    "{'combine':'mean','considerations':[{$i},{$i,'weight':2}]}",
};

static const char *const gates[] = {
    "{$i,'at_least':0.25}",
    "{$i,'at_most':0.75}",
    "{$b}",
    "{$i,'at_least':$f,'only_to_start':true}",
};

static const char *const leaves[] = {"'work'", "'work'", "'linger'", "'glance'", "{'wait':$s}"};

static const char *const nodes[] = {
    "$l",
    "{'sequence':[$n,$n]}",
    "{'selector':[$n,$n]}",
    "{'sequence':['glance',$n],'reactive':true}",
    "{'selector':[$n,$n],'reactive':true,'stop_first':true}",
    "{'parallel':[$n,$n],'succeed':1}",
    "{'together':[$n,$n]}",
    "{'ping_pong':[$n,$n]}",
    "{'if':{'check':'cheap','at_least':$f},'then':$n,'else':$n}",
    "{'not':$n}",
    "{'repeat':$n,'times':2}",
    "{'retry':$n,'times':2}",
    "{'timeout':$n,'seconds':$s}",
    "{'cooldown':$n,'seconds':$s}",
    "{'cooldown':$n,'seconds':'= random(0, $s)','after':'failure'}",
    "{'force':$n,'result':'success'}",
    "{'random':[$n,$n],'weights':['= cheap',$f]}",
    "{'sequence':[$n,$n,$n],'memory':true}",
    "{'sequence':[{'set':'agent.mood','to':'= random(0, 1)'},$n]}",
    "{'repeat':{'wait':'= $s + cheap','carry':true},'times':3}",
    "{'do':'work','args':{'team':1},'bind':{'near':'= cheap','where':'= context.place'}}",
    "$d",
    "$d",
    "$d",
    "$d",
    "{'together':[$d,$d]}",
};

/* $p is a profile that lies deeper than the one in hand, so that none reaches itself. */
static const char *const decisions[] = {
    "{'decide':'$p'}",
    "{'decide':'$p','reactive':true}",
    "{'repeat':{'decide':'$p','reactive':true,'then':$l}}",
    "{'retry':{'decide':'$p','then':{'sequence':[$l,$l]}},'times':3}",
};

static const char *const lookaheads[] = {"'input':'= best(\\u0027$p\\u0027)'", "$i"};

/* The leaves "work", "linger" and "note" tell the game which option is being ticked, so every
   behavior reaches one of them in every tick. */
static const char *const behaviors[] = {
    "'work'",
    "'linger'",
    "{'sequence':['note',$n],'reactive':true}",
    "{'sequence':['note',$n],'reactive':true}",
};

/* An object gets at most one pattern of each row. */
typedef const char *const key_row[3];

static key_row option_keys[] = {
    {"'considerations':[$c]", "'considerations':[$c,$c]", "'considerations':[$c,$c,$c]"},
    {"'combine':'compensated'", "'combine':'max'"},
    {"'require':[$g]"},
    {"'weight':$f", "'weight':'= 1 + personal - otherwise(context.near, 0)'"},
    {"'rank':1", "'rank':'= personal * 1.5'"},
    {"'commit':true"},
    {"'args':{'near':$f,'team':2}"},
    {"'success_cooldown':$s"},
    {"'persistence':$f"},
    {"'interrupt':'never'", "'interrupt':'higher_rank'"},
    {"'resume':$s", "'resume':30", "'resume':30,'resume_bonus':$f"},
    {"'cooldown':$s", "'cooldown':$s,'cooldown_group':'shared'"},
    {"'failure_backoff':2"},
    {"'failure_cooldown':$s", "'failure_cooldown':0"},
};

static key_row profile_keys[] = {
    {"'persistence':$f"},
    {"'threshold':0.125"},
    {"'interval':$s"},
    {"'select':'weighted','cutoff':$f", "'select':'weighted','cutoff':0,'top':3"},
};

const char *const profile_names[PROFILES] = {"p0", "p1", "p2"};

enum {
    DEEPEST_NODE = 3
};

typedef struct model_writer {
    random_model *model;
    random_source random;
    size_t part;
    int depth;
    size_t deeper_profile; /* the first that the part in hand may use; PROFILES for none */
} model_writer;

DEEM_PRINTF(2, 3) static void add(model_writer *writer, const char *format, ...) {
    random_model *model = writer->model;
    va_list arguments;
    va_start(arguments, format);
    model->length += (size_t)vsnprintf(model->text + model->length,
                                       sizeof model->text - model->length, format, arguments);
    va_end(arguments);
    REQUIRE(model->length < sizeof model->text);
}

#define DRAW(writer, table) (table)[random_below(&(writer)->random, COUNT_OF(table))]

static const char *draw_pattern(model_writer *writer, char letter) {
    static const char *const seconds[] = {"0.25", "0.5", "1", "3"};
    static const char *const fractions[] = {"0.125", "0.25", "0.5", "0.75"};
    switch (letter) {
    case 'i':
        return DRAW(writer, inputs);
    case 'c':
        return DRAW(writer, considerations);
    case 'g':
        return DRAW(writer, gates);
    case 'n':
        return writer->depth <= DEEPEST_NODE ? DRAW(writer, nodes) : "$l";
    case 'd':
        return writer->deeper_profile < PROFILES ? DRAW(writer, decisions) : "$l";
    case 'b':
        return writer->deeper_profile < PROFILES ? DRAW(writer, lookaheads) : "$i";
    case 'p':
        return profile_names[writer->deeper_profile +
                             random_below(&writer->random, PROFILES - writer->deeper_profile)];
    case 'l':
        return DRAW(writer, leaves);
    case 's':
        return DRAW(writer, seconds);
    default:
        REQUIRE(letter == 'f');
        return DRAW(writer, fractions);
    }
}

static void add_pattern(model_writer *writer, const char *pattern) {
    writer->depth++;
    for (const char *mark; (mark = strchr(pattern, '$')) != NULL; pattern = mark + 2) {
        add(writer, "%.*s", (int)(mark - pattern), pattern);
        add_pattern(writer, draw_pattern(writer, mark[1]));
    }
    add(writer, "%s", pattern);
    writer->depth--;
}

static void add_keys(model_writer *writer, key_row *rows, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const char *pattern = DRAW(writer, rows[i]);
        if (pattern) {
            add_pattern(writer, pattern);
            add(writer, ",");
        }
    }
}

static void begin_part(model_writer *writer) {
    REQUIRE(writer->part < MODEL_PARTS);
    writer->random.state = writer->model->seeds[writer->part++];
}

/* The last option has no blueprint. Any other may be left out. */
static void add_option(model_writer *writer, size_t blueprint) {
    begin_part(writer);
    if (blueprint < BLUEPRINTS && random_chance(&writer->random, 0.15)) {
        begin_part(writer);
        return;
    }
    add(writer, "{");
    add_keys(writer, option_keys, COUNT_OF(option_keys));
    if (blueprint == BLUEPRINTS) {
        add(writer, "'name':'plain',");
    } else if (writer->model->claim_of[blueprint] == NO_CLAIM) {
        add(writer, "'blueprint':'b%zu',", blueprint);
    } else {
        add(writer, "'blueprint':'b%zu','claim':'c%zu',", blueprint,
            writer->model->claim_of[blueprint]);
        add(writer, "%s%s", blueprint == KEYED_BLUEPRINT ? "'claim_key':'context.spot'," : "",
            blueprint == YIELDING_BLUEPRINT ? "'keep_claim':false," : "");
    }
    begin_part(writer);
    add(writer, "'behavior':");
    add_pattern(writer, DRAW(writer, behaviors));
    add(writer, "},\n");
}

static void write_model(random_model *model) {
    model_writer writer = {.model = model};
    model->length = 0;
    begin_part(&writer);
    add(&writer, "{'claims':{");
    for (size_t i = 0; i < CLAIMS; i++) {
        model->claim_limits[i] = 1 + random_below(&writer.random, 3);
        add(&writer, "'c%zu':%zu,", i, model->claim_limits[i]);
    }
    for (size_t i = 0; i < BLUEPRINTS; i++) {
        /* An instance that began with no claim_key would keep its context's id instead. */
        size_t choices = i == KEYED_BLUEPRINT ? CLAIMS : CLAIMS + 1;
        model->claim_of[i] = model->has_claims ? random_below(&writer.random, choices) : NO_CLAIM;
    }
    add(&writer, "},\n'inputs':{'reach':'= distance(agent.place, context.place) / 4',"
                 "'scaled':{'input':'cheap','args':{'scale':0.5}}},\n'trees':{");
    for (size_t i = 0; i < ERRANDS; i++) {
        begin_part(&writer);
        writer.deeper_profile = i == 0 ? PROFILES : 0;
        add(&writer, "'errand%zu':", i);
        add_pattern(&writer,
                    "{'sequence':['note',{'timeout':$n,'seconds':$s}],'reactive':true},\n");
    }
    add(&writer, "},'profiles':{");
    for (size_t i = 0; i < PROFILES; i++) {
        begin_part(&writer);
        writer.deeper_profile = i + 1;
        add(&writer, "'p%zu':{", i);
        add_keys(&writer, profile_keys, COUNT_OF(profile_keys));
        add(&writer, "'options':[\n");
        for (size_t blueprint = 0; blueprint <= BLUEPRINTS; blueprint++) {
            add_option(&writer, blueprint);
        }
        add(&writer, "]},");
    }
    add(&writer, "'probe':{'options':[");
    for (size_t i = 0; i < CLAIMS; i++) {
        add(&writer, "{'name':'%zu','blueprint':'everything','claim':'c%zu'},", i, i);
    }
    add(&writer, "]}}}");
}

void random_model_draw(random_model *model, random_source *random) {
    model->has_claims = random_chance(random, 0.75);
    for (size_t i = 0; i < MODEL_PARTS; i++) {
        model->seeds[i] = random_bits(random);
    }
    write_model(model);
}

void random_model_edit(random_model *model, random_source *random) {
    for (size_t i = 0; i < MODEL_PARTS; i++) {
        if (random_chance(random, i == 0 ? 0.5 : 0.15)) {
            model->seeds[i] = random_bits(random);
        }
    }
    write_model(model);
}

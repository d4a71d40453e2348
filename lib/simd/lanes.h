/* The vocabulary in which the kernels are written once for every instruction set.

   The file of a set defines LANES_NAME, LANES_TARGET, LANES_WIDTH and LANES_SET, then the types and
   primitives below, includes lanes_kernels.h, which builds the rest, and undefines the four. A set
   that is wider than DEEM_LANES includes only lanes_respond.h. Every name passes through
   LANES_NAME, so all sets can share one translation unit. */
#ifndef DEEM_SIMD_LANES_H
#define DEEM_SIMD_LANES_H

#include "base/compiler.h"
#include "blackboard/value.h"
#include "curve/precise.h"
#include "simd/bank.h"

enum {
    LANES_STAGED_ROWS = 256
};

#define LANES_INLINE DEEM_ALWAYS_INLINE LANES_TARGET

/* Hides a product from the optimiser, so that it cannot be fused with an addition whatever flags
   the host builds with. It costs no instruction. */
#if defined(__GNUC__) && defined(__aarch64__)
#define LANES_KEEP_ROUNDED(value) __asm__("" : "+w"(value))
#elif defined(__GNUC__) && (defined(__FMA__) || defined(__FMA4__) || defined(__AVX512F__))
#define LANES_KEEP_ROUNDED(value) __asm__("" : "+x"(value))
#elif defined(__GNUC__) && !defined(__SSE2__) && !defined(__wasm__)
#define LANES_KEEP_ROUNDED(value) __asm__("" : "+m"(value))
#else
#define LANES_KEEP_ROUNDED(value) (void)(value)
#endif

/* LANES_WIDTH floats, as many 32-bit whole numbers, and as many truths. */
#define lanes_float LANES_NAME(float)
#define lanes_int LANES_NAME(int)
#define lanes_mask LANES_NAME(mask)

/* Primitives on floats. Loads and stores need no alignment. */
#define lanes_all LANES_NAME(all)
#define lanes_load LANES_NAME(load)
#define lanes_store LANES_NAME(store)
#define lanes_add LANES_NAME(add)
#define lanes_sub LANES_NAME(sub)
#define lanes_mul LANES_NAME(mul)
#define lanes_div LANES_NAME(div)
#define lanes_sqrt LANES_NAME(sqrt) /* rounded correctly */
#define lanes_abs LANES_NAME(abs)
/* A NaN in the second argument of these two stays. Sets differ over a NaN in the first alone, and
   over the sign of a zero, so no result may depend on either. */
#define lanes_min LANES_NAME(min)
#define lanes_max LANES_NAME(max)
/* The greatest lane, where none is NaN or negative. */
#define lanes_greatest LANES_NAME(greatest)

/* Primitives on masks. Comparisons with NaN are false. */
#define lanes_less LANES_NAME(less)
#define lanes_at_most LANES_NAME(at_most)
#define lanes_equal LANES_NAME(equal)
#define lanes_unordered LANES_NAME(unordered) /* either is NaN */
#define lanes_both LANES_NAME(both)
#define lanes_either LANES_NAME(either)
#define lanes_truths LANES_NAME(truths) /* a bit for each lane, the first lowest */
#define lanes_select LANES_NAME(select) /* mask ? a : b */
#define lanes_keep LANES_NAME(keep)     /* mask ? a : 0 */
#define lanes_drop LANES_NAME(drop)     /* mask ? 0 : a */
#define lanes_poison LANES_NAME(poison) /* mask ? NaN : a */

/* Primitives on whole numbers, which wrap. */
#define lanes_int_all LANES_NAME(int_all)
#define lanes_int_add LANES_NAME(int_add)
#define lanes_int_sub LANES_NAME(int_sub)
#define lanes_int_count LANES_NAME(int_count)         /* a + (mask ? 1 : 0) */
#define lanes_to_exponent LANES_NAME(to_exponent)     /* a << 23 */
#define lanes_from_exponent LANES_NAME(from_exponent) /* a >> 23, keeping the sign */
#define lanes_convert LANES_NAME(convert)             /* to the float of the same value */
#define lanes_bits LANES_NAME(bits)
#define lanes_from_bits LANES_NAME(from_bits)
#define lanes_gather LANES_NAME(gather)             /* table[index] */
#define lanes_pick LANES_NAME(pick)                 /* the same, in a table of DEEM_FEW_PIECES */
#define lanes_pick_of_four LANES_NAME(pick_of_four) /* the same, among its first four */

/* lanes_math.h */
#define lanes_mad LANES_NAME(mad)
#define lanes_line LANES_NAME(line)
#define lanes_floor_at LANES_NAME(floor_at)
#define lanes_saturate LANES_NAME(saturate)
#define lanes_product LANES_NAME(product)
#define lanes_flush LANES_NAME(flush)
#define lanes_carry_nan LANES_NAME(carry_nan)
#define lanes_exp2_parts LANES_NAME(exp2_parts)
#define lanes_exp2 LANES_NAME(exp2)
#define lanes_exp2m1 LANES_NAME(exp2m1)
#define lanes_log2 LANES_NAME(log2)
#define lanes_sine LANES_NAME(sine)

/* lanes_curves.h */
#define lanes_terms LANES_NAME(terms)
#define lanes_mapping LANES_NAME(mapping)
#define lanes_terms_of LANES_NAME(terms_of)
#define lanes_mapping_of LANES_NAME(mapping_of)
#define lanes_map_unclamped LANES_NAME(map_unclamped)
#define lanes_map LANES_NAME(map)
#define lanes_map_for LANES_NAME(map_for)
#define lanes_power_digit LANES_NAME(power_digit)
#define lanes_whole_power LANES_NAME(whole_power)
#define lanes_log_of_power LANES_NAME(log_of_power)
#define lanes_logit LANES_NAME(logit)
#define lanes_smoothstep LANES_NAME(smoothstep)
#define lanes_first_stage LANES_NAME(first_stage)
#define lanes_second_stage LANES_NAME(second_stage)
#define lanes_last_stage LANES_NAME(last_stage)
#define lanes_count_start LANES_NAME(count_start)
#define lanes_scan_four_pieces LANES_NAME(scan_four_pieces)
#define lanes_scan_pieces LANES_NAME(scan_pieces)
#define lanes_search_pieces LANES_NAME(search_pieces)
#define lanes_look_up LANES_NAME(look_up)
#define lanes_piece LANES_NAME(piece)
#define lanes_piecewise LANES_NAME(piecewise)
#define lanes_precise LANES_NAME(precise)
#define lanes_curve LANES_NAME(curve)

/* lanes_scores.h */
#define lanes_compensate LANES_NAME(compensate)
#define lanes_geometric_mean LANES_NAME(geometric_mean)
#define lanes_combine LANES_NAME(combine)
#define lanes_is_nonzero LANES_NAME(is_nonzero)
#define lanes_is_within LANES_NAME(is_within)
#define lanes_pass LANES_NAME(pass)
#define lanes_finite_factor LANES_NAME(finite_factor)
#define lanes_scale LANES_NAME(scale)

/* lanes_formulas.h */
#define lanes_counted LANES_NAME(counted)
#define lanes_is_true LANES_NAME(is_true)
#define lanes_is_marked LANES_NAME(is_marked)
#define lanes_floor LANES_NAME(floor)
#define lanes_squared_gap LANES_NAME(squared_gap)
#define lanes_distance LANES_NAME(distance)
#define lanes_operate LANES_NAME(operate)
#define lanes_mark LANES_NAME(mark)
#define lanes_operate_raw LANES_NAME(operate_raw)
#define lanes_operate_down LANES_NAME(operate_down)
#define lanes_distance_down LANES_NAME(distance_down)
#define lanes_curve_down LANES_NAME(curve_down)
#define lanes_run_steps LANES_NAME(run_steps)
#define lanes_formula LANES_NAME(formula)

/* lanes_respond.h */
#define lanes_respond_in_stages LANES_NAME(respond_in_stages)
#define lanes_respond_at_once LANES_NAME(respond_at_once)
#define lanes_respond_in_four_lines LANES_NAME(respond_in_four_lines)
#define lanes_respond_as LANES_NAME(respond_as)
#define lanes_respond_by_range LANES_NAME(respond_by_range)
#define lanes_respond_by_form LANES_NAME(respond_by_form)
#define lanes_respond_carefully LANES_NAME(respond_carefully)
#define lanes_respond LANES_NAME(respond)

/* lanes_kernels.h */
#define lanes_respond_batch LANES_NAME(respond_batch)
#define lanes_respond_bank LANES_NAME(respond_bank)
#define lanes_fold_as LANES_NAME(fold_as)
#define lanes_fold LANES_NAME(fold)
#define lanes_gate LANES_NAME(gate)
#define lanes_gate_bank LANES_NAME(gate_bank)
#define lanes_weighed_product LANES_NAME(weighed_product)
#define lanes_has_nan LANES_NAME(has_nan)
#define lanes_multiply_as LANES_NAME(multiply_as)
#define lanes_multiply LANES_NAME(multiply)
#define lanes_multiply_listed_as LANES_NAME(multiply_listed_as)
#define lanes_multiply_listed LANES_NAME(multiply_listed)
#define lanes_spread LANES_NAME(spread)
#define lanes_leading LANES_NAME(leading)
#define lanes_peak LANES_NAME(peak)
#define lanes_peaks LANES_NAME(peaks)
#define lanes_lead LANES_NAME(lead)
#define lanes_keep_up LANES_NAME(keep_up)
#define lanes_matches LANES_NAME(matches)
#define lanes_find_among_ties LANES_NAME(find_among_ties)
#define lanes_find LANES_NAME(find)
#define lanes_kernels LANES_NAME(kernels)

#define LANES_TABLE(set, respond_function)                                                         \
    {                                                                                              \
        .instruction_set = (set), .respond = (respond_function),                                   \
        .respond_bank = lanes_respond_bank, .fold = lanes_fold, .gate = lanes_gate,                \
        .multiply = lanes_multiply, .multiply_listed = lanes_multiply_listed,                      \
        .spread = lanes_spread, .peaks = lanes_peaks, .lead = lanes_lead, .find = lanes_find,      \
        .gate_bank = lanes_gate_bank, .keep_up = lanes_keep_up, .formula = lanes_formula           \
    }

/* Each calls X(value) for every case, so that a switch can make the case a constant. */
#define LANES_EACH_FORM(X)                                                                         \
    X(DEEM_FORM_LINE)                                                                              \
    X(DEEM_FORM_WHOLE_POWER)                                                                       \
    X(DEEM_FORM_POWER)                                                                             \
    X(DEEM_FORM_LOGISTIC)                                                                          \
    X(DEEM_FORM_LOGIT)                                                                             \
    X(DEEM_FORM_NORMAL)                                                                            \
    X(DEEM_FORM_SINE)                                                                              \
    X(DEEM_FORM_EXPONENTIAL)                                                                       \
    X(DEEM_FORM_SMOOTHSTEP)                                                                        \
    X(DEEM_FORM_STEP)                                                                              \
    X(DEEM_FORM_SQUARE)                                                                            \
    X(DEEM_FORM_CUBE)                                                                              \
    X(DEEM_FORM_FEW_LINES)                                                                         \
    X(DEEM_FORM_FEW_CUBICS)                                                                        \
    X(DEEM_FORM_MANY_CUBICS)                                                                       \
    X(DEEM_FORM_PRECISE)

#define LANES_EACH_FACTOR_COUNT(X) X(0) X(1) X(2) X(3) X(4)
_Static_assert(DEEM_MOST_FACTORS == 4, "the list above has every count");

#define LANES_EACH_COMBINE(X)                                                                      \
    X(DEEM_COMBINE_PRODUCT)                                                                        \
    X(DEEM_COMBINE_COMPENSATED)                                                                    \
    X(DEEM_COMBINE_GEOMETRIC_MEAN)                                                                 \
    X(DEEM_COMBINE_MEAN)                                                                           \
    X(DEEM_COMBINE_SUM)                                                                            \
    X(DEEM_COMBINE_MIN)                                                                            \
    X(DEEM_COMBINE_MAX)

/* The operations of a formula that work lane by lane, each with how many arguments it takes. */
#define LANES_EACH_OPERATION(X)                                                                    \
    X(DEEM_OP_OR, 2)                                                                               \
    X(DEEM_OP_AND, 2)                                                                              \
    X(DEEM_OP_NOT, 1)                                                                              \
    X(DEEM_OP_LESS, 2)                                                                             \
    X(DEEM_OP_AT_MOST, 2)                                                                          \
    X(DEEM_OP_GREATER, 2)                                                                          \
    X(DEEM_OP_AT_LEAST, 2)                                                                         \
    X(DEEM_OP_EQUAL, 2)                                                                            \
    X(DEEM_OP_UNEQUAL, 2)                                                                          \
    X(DEEM_OP_ADD, 2)                                                                              \
    X(DEEM_OP_SUBTRACT, 2)                                                                         \
    X(DEEM_OP_MULTIPLY, 2)                                                                         \
    X(DEEM_OP_DIVIDE, 2)                                                                           \
    X(DEEM_OP_NEGATE, 1)                                                                           \
    X(DEEM_OP_MIN, 2)                                                                              \
    X(DEEM_OP_MAX, 2)                                                                              \
    X(DEEM_OP_ABS, 1)                                                                              \
    X(DEEM_OP_FLOOR, 1)                                                                            \
    X(DEEM_OP_SQRT, 1)                                                                             \
    X(DEEM_OP_CLAMP, 3)                                                                            \
    X(DEEM_OP_MOD, 2)                                                                              \
    X(DEEM_OP_IF, 3)                                                                               \
    X(DEEM_OP_HAS, 1)                                                                              \
    X(DEEM_OP_OTHERWISE, 2)

#endif

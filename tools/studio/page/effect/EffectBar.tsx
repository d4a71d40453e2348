export function EffectBar(): null {
    return null;
}

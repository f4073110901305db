/** CSS animations run again in the copy. One that a script started is frozen where it stands, as declarations. */
export function animatedStyleOf(animation: Animation): string {
  const { effect } = animation;
  if (animation instanceof CSSAnimation || animation instanceof CSSTransition) return '';
  if (!(effect instanceof KeyframeEffect) || !effect.target || effect.pseudoElement) return '';
  const style = getComputedStyle(effect.target);
  const names = new Set(
    effect.getKeyframes().flatMap(({ offset, computedOffset, easing, composite, ...values }) => Object.keys(values)),
  );
  const properties = Array.from(names, (name) =>
    name.startsWith('--') ? name : name.replace(/[A-Z]/g, '-$&').toLowerCase(),
  );
  return properties.map((property) => `${property}:${style.getPropertyValue(property)}`).join(';');
}

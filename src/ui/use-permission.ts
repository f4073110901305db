import { useEffect, useState } from 'preact/hooks';
import { hasPermission, type OptionalPermission, watchPermissions } from '../platform/optional-permissions.ts';

/** Whether the permission is granted, kept up to date. Undefined until the browser has answered. */
export function usePermission(name: OptionalPermission): boolean | undefined {
  const [isGranted, setGranted] = useState<boolean>();
  useEffect(() => watchPermissions(() => void hasPermission(name).then(setGranted)), [name]);
  return isGranted;
}

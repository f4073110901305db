import type { MenuItem } from '../menu-item.ts';

export const queueMenuItems: MenuItem[] = [];

import * as v from 'valibot';

/** How to find the parts of a work on one site. */
export const DescriptorSchema = v.object({});

export type Descriptor = v.InferOutput<typeof DescriptorSchema>;

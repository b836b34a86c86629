import path from 'node:path';

export interface Stage {
  /** As `mg/view` calls it. */
  readonly name: string;
  readonly optimized?: boolean;
  readonly title: string;
  readonly detail: string;
  /** Ends the name of its view, and differs for each stage. */
  readonly suffix: string;
  readonly language: keyof typeof COMMENT_MARKS;
}

const COMMENT_MARKS = { 'mg-ir': '//', 'mg-llvm': ';', 'mg-ptx': '//', 'mg-asm': '#' };

function ir(name: string, title: string, detail: string): Stage {
  return { name, title, detail, suffix: `.${name}.ir`, language: 'mg-ir' };
}

export const LLVM: Stage = {
  name: 'llvm',
  title: 'LLVM IR',
  detail: 'What LLVM is given for the CPU',
  suffix: '.ll',
  language: 'mg-llvm',
};

export const PTX: Stage = {
  name: 'ptx',
  title: 'PTX',
  detail: 'The kernels for an NVIDIA GPU',
  suffix: '.ptx',
  language: 'mg-ptx',
};

/** In the order of the pipeline, the CPU's branch first. */
export const STAGES: readonly Stage[] = [
  { name: 'mlir', title: 'MLIR', detail: 'As written, in the mg dialect', suffix: '.mlir', language: 'mg-ir' },
  ir('mg', 'Tensor IR', 'Operations on whole tensors, with gradients written out'),
  ir('structured', 'Structured IR', 'Fused kernels and their index maps'),
  ir('loops', 'Loop IR', 'Tiled and vectorised loops for the CPU'),
  LLVM,
  { ...LLVM, optimized: true, title: 'Optimised LLVM IR', detail: "After LLVM's optimiser", suffix: '.opt.ll' },
  { name: 'asm', title: 'Assembly', detail: 'Machine code for this CPU', suffix: '.s', language: 'mg-asm' },
  ir('gpu', 'GPU IR', 'Loops spread over blocks and threads'),
  PTX,
];

export function fileName(sourcePath: string, stage: Stage): string {
  return path.posix.basename(sourcePath).replace(/\.mg$/i, '') + stage.suffix;
}

export function asComment(text: string, stage: Stage): string {
  return text
    .split(/\r\n?|\n/)
    .map((line) => `${COMMENT_MARKS[stage.language]} ${line}\n`)
    .join('');
}

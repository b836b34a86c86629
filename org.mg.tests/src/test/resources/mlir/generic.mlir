// linalg.generic, with what a kernel can do and what needs a loop. What it prints is what upstream prints.
#each = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>
#along_rows = {indexing_maps = [#each, #row], iterator_types = ["parallel", "reduction"]}
!m = tensor<2x3xf64>
!t = tensor<3x2xf64>
!s = tensor<2x2xf64>
!v = tensor<3xf64>
!r = tensor<2xf64>

func.func private @printMemrefF64(tensor<*xf64> {bufferization.access = "read"})

func.func @main() {
  %a = arith.constant dense<[[1.0, -2.0, 3.0], [4.0, 0.5, 6.0]]> : !m
  %b = arith.constant dense<[[2.0, 1.0], [0.0, -1.0], [3.0, 5.0]]> : !t
  %v = arith.constant dense<[2.0, 3.0, -1.0]> : !v
  %zero = arith.constant 0.0 : f64
  %r = tensor.empty() : !r
  %r0 = linalg.fill ins(%zero : f64) outs(%r : !r) -> !r
  %m = tensor.empty() : !m
  %three = arith.constant 3.0 : f64

  %mixed = linalg.generic {indexing_maps = [#each, affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> ()>, #each],
                           iterator_types = ["parallel", "parallel"]}
      ins(%a, %b, %three : !m, !t, f64) outs(%m : !m) {
  ^bb0(%x: f64, %y: f64, %k: f64, %unused: f64):
    %j = linalg.index 1 : index
    %whole = arith.index_cast %j : index to i32
    %column = arith.sitofp %whole : i32 to f64
    %root = math.sqrt %x : f64
    %safe = arith.maxnumf %root, %y : f64
    %larger = arith.cmpf ugt, %root, %y : f64
    %up = math.ceil %safe : f64
    %picked = arith.select %larger, %up, %three : f64
    %result = math.fma %picked, %k, %column : f64
    linalg.yield %result : f64
  } -> !m
  %u1 = tensor.cast %mixed : !m to tensor<*xf64>
  call @printMemrefF64(%u1) : (tensor<*xf64>) -> ()  // prints 9 1 11 6 4 11

  // The reduction's loop comes first, and the operands of each sum and product are the other way round.
  %s = arith.constant dense<[[100.0, 200.0], [300.0, 400.0]]> : !s
  %ab = linalg.generic {indexing_maps = [affine_map<(k, j, i) -> (i, k)>, affine_map<(k, j, i) -> (k, j)>,
                                         affine_map<(k, j, i) -> (i, j)>],
                        iterator_types = ["reduction", "parallel", "parallel"]} ins(%a, %b : !m, !t) outs(%s : !s) {
  ^bb0(%x: f64, %y: f64, %sum: f64):
    %term = arith.mulf %y, %x : f64
    %next = arith.addf %term, %sum : f64
    linalg.yield %next : f64
  } -> !s
  %u2 = tensor.cast %ab : !s to tensor<*xf64>
  call @printMemrefF64(%u2) : (tensor<*xf64>) -> ()  // prints 111 218 326 433.5

  %horner = linalg.generic #along_rows ins(%a : !m) outs(%r0 : !r) {
  ^bb0(%x: f64, %sum: f64):
    %scaled = arith.mulf %sum, %three : f64
    %next = arith.addf %scaled, %x : f64
    linalg.yield %next : f64
  } -> !r
  %u3 = tensor.cast %horner : !r to tensor<*xf64>
  call @printMemrefF64(%u3) : (tensor<*xf64>) -> ()  // prints 6 43.5

  %last = linalg.generic #along_rows ins(%a : !m) outs(%r0 : !r) {
  ^bb0(%x: f64, %ignored: f64):
    linalg.yield %x : f64
  } -> !r
  %u4 = tensor.cast %last : !r to tensor<*xf64>
  call @printMemrefF64(%u4) : (tensor<*xf64>) -> ()  // prints 3 6

  %high = arith.constant dense<0x7FF0000000000000> : !r
  %least, %where = linalg.generic {indexing_maps = [#each, #row, #row], iterator_types = ["parallel", "reduction"]}
      ins(%mixed : !m) outs(%high, %r0 : !r, !r) {
  ^bb0(%x: f64, %best: f64, %at: f64):
    %j = linalg.index 1 : index
    %whole = arith.index_cast %j : index to i64
    %here = arith.sitofp %whole : i64 to f64
    %lower = arith.cmpf olt, %x, %best : f64
    %0 = arith.select %lower, %x, %best : f64
    %1 = arith.select %lower, %here, %at : f64
    linalg.yield %0, %1 : f64, f64
  } -> (!r, !r)
  %u5 = tensor.cast %least : !r to tensor<*xf64>
  call @printMemrefF64(%u5) : (tensor<*xf64>) -> ()  // prints 1 4
  %u6 = tensor.cast %where : !r to tensor<*xf64>
  call @printMemrefF64(%u6) : (tensor<*xf64>) -> ()  // prints 1 1

  %filtered = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (k)>, #row],
                              iterator_types = ["parallel", "reduction"]} ins(%v, %last : !v, !r) outs(%r0 : !r) {
  ^bb0(%x: f64, %w: f64, %sum: f64):
    %next = math.fma %x, %w, %sum : f64
    linalg.yield %next : f64
  } -> !r
  %u7 = tensor.cast %filtered : !r to tensor<*xf64>
  call @printMemrefF64(%u7) : (tensor<*xf64>) -> ()  // prints 24 3

  // Every other element goes to the diagonal, and the rest of the destination stays.
  %diagonal = linalg.generic {indexing_maps = [affine_map<(i) -> (2 * i)>, affine_map<(i) -> (i, i)>],
                              iterator_types = ["parallel"]} ins(%v : !v) outs(%ab : !s) {
  ^bb0(%x: f64, %old: f64):
    %new = arith.subf %x, %old : f64
    linalg.yield %new : f64
  } -> !s
  %u8 = tensor.cast %diagonal : !s to tensor<*xf64>
  call @printMemrefF64(%u8) : (tensor<*xf64>) -> ()  // prints -109 218 326 -434.5

  // One output keeps each step of the other's sum.
  %nothing = arith.constant dense<0.0> : tensor<f64>
  %total, %running = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>, affine_map<(i) -> (i)>],
                                     iterator_types = ["reduction"]}
      ins(%last : !r) outs(%nothing, %r0 : tensor<f64>, !r) {
  ^bb0(%x: f64, %sum: f64, %old: f64):
    %next = arith.addf %sum, %x : f64
    linalg.yield %next, %next : f64, f64
  } -> (tensor<f64>, !r)
  %u9 = tensor.cast %running : !r to tensor<*xf64>
  call @printMemrefF64(%u9) : (tensor<*xf64>) -> ()  // prints 3 9

  // A narrow integer keeps its low bits, in a payload and outside.
  %true = arith.constant -1 : i1
  %far = arith.constant 4294967301 : index
  %five = arith.index_cast %far : index to i32
  %wrapped = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%r0 : !r) {
  ^bb0(%old: f64):
    %i = linalg.index 0 : index
    %largest = arith.constant 2147483647 : index
    %wide = arith.addi %i, %largest : index
    %narrow = arith.index_cast %wide : index to i32
    %minus = arith.constant 4294967295 : i32
    %below = arith.cmpi slt, %narrow, %minus : i32
    %chosen = arith.select %below, %five, %minus : i32
    %0 = arith.sitofp %chosen : i32 to f64
    %1 = arith.uitofp %true : i1 to f64
    %2 = arith.addf %0, %1 : f64
    linalg.yield %2 : f64
  } -> !r
  %u10 = tensor.cast %wrapped : !r to tensor<*xf64>
  call @printMemrefF64(%u10) : (tensor<*xf64>) -> ()  // prints 0 6

  // An integer 0 has no sign, and 1 / 0 is above 0.
  %signs = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%r0 : !r) {
  ^bb0(%old: f64):
    %i = linalg.index 0 : index
    %minus = arith.constant -1 : index
    %negated = arith.muli %i, %minus : index
    %whole = arith.index_cast %negated : index to i64
    %0 = arith.sitofp %whole : i64 to f64
    %unit = arith.constant 1.0 : f64
    %1 = arith.divf %unit, %0 : f64
    %2 = arith.minimumf %1, %unit : f64
    linalg.yield %2 : f64
  } -> !r
  %u12 = tensor.cast %signs : !r to tensor<*xf64>
  call @printMemrefF64(%u12) : (tensor<*xf64>) -> ()  // prints 1 -1

  // Two points write the middle element, in the order of the loops.
  %square = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : !s
  %blank = arith.constant dense<0.0> : tensor<3xf64>
  %spread = linalg.generic {indexing_maps = [#each, affine_map<(i, k) -> (i + k)>], iterator_types = ["reduction", "reduction"]}
      ins(%square : !s) outs(%blank : tensor<3xf64>) {
  ^bb0(%x: f64, %old: f64):
    %new = arith.subf %x, %old : f64
    linalg.yield %new : f64
  } -> tensor<3xf64>
  %u11 = tensor.cast %spread : tensor<3xf64> to tensor<*xf64>
  call @printMemrefF64(%u11) : (tensor<*xf64>) -> ()  // prints 1 1 4
  return
}

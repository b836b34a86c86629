// Upstream's named operations. What it prints is what upstream prints.
!m = tensor<2x3xf64>
!t = tensor<3x2xf64>
!s = tensor<2x2xf64>
!v = tensor<3xf64>
!r = tensor<2xf64>

func.func private @printMemrefF64(tensor<*xf64> {bufferization.access = "read"})

func.func @product(%l: tensor<?x?xf64>, %r: tensor<?x?xf64>, %c: tensor<?x?xf64>) -> tensor<?x?xf64> {
  %sum = linalg.matmul ins(%l, %r : tensor<?x?xf64>, tensor<?x?xf64>) outs(%c : tensor<?x?xf64>) -> tensor<?x?xf64>
  return %sum : tensor<?x?xf64>
}

func.func @main() {
  %a = arith.constant dense<[[1.0, -2.0, 3.0], [4.0, 0.5, 6.0]]> : !m
  %b = arith.constant dense<[[2.0, 1.0], [0.0, -1.0], [3.0, 5.0]]> : !t
  %v = arith.constant dense<[2.0, 3.0, -1.0]> : !v
  %zero = arith.constant 0.0 : f64
  %r = tensor.empty() : !r
  %r0 = linalg.fill ins(%zero : f64) outs(%r : !r) -> !r
  %m = tensor.empty() : !m

  %s = arith.constant dense<0.0> : !s
  %ab = linalg.matmul ins(%a, %b : !m, !t) outs(%s : !s) -> !s
  %u1 = tensor.cast %ab : !s to tensor<*xf64>
  call @printMemrefF64(%u1) : (tensor<*xf64>) -> ()  // prints 11 18 26 33.5

  %x = tensor.cast %a : !m to tensor<?x?xf64>
  %y = tensor.cast %b : !t to tensor<?x?xf64>
  %z = tensor.cast %ab : !s to tensor<?x?xf64>
  %twice = call @product(%x, %y, %z) : (tensor<?x?xf64>, tensor<?x?xf64>, tensor<?x?xf64>) -> tensor<?x?xf64>
  %u2 = tensor.cast %twice : tensor<?x?xf64> to tensor<*xf64>
  call @printMemrefF64(%u2) : (tensor<*xf64>) -> ()  // prints 22 36 52 67

  %gram = linalg.matmul indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (j, k)>,
                                         affine_map<(i, j, k) -> (i, j)>] ins(%a, %a : !m, !m) outs(%s : !s) -> !s
  %u3 = tensor.cast %gram : !s to tensor<*xf64>
  call @printMemrefF64(%u3) : (tensor<*xf64>) -> ()  // prints 14 21 21 52.25

  %av = linalg.matvec ins(%a, %v : !m, !v) outs(%r0 : !r) -> !r
  %vb = linalg.vecmat ins(%v, %b : !v, !t) outs(%av : !r) -> !r
  %u4 = tensor.cast %vb : !r to tensor<*xf64>
  call @printMemrefF64(%u4) : (tensor<*xf64>) -> ()  // prints -6 -2.5

  %one = arith.constant dense<1.0> : tensor<f64>
  %dot = linalg.dot ins(%v, %v : !v, !v) outs(%one : tensor<f64>) -> tensor<f64>
  %length = tensor.extract %dot[] : tensor<f64>
  %filled = linalg.fill ins(%length : f64) outs(%r : !r) -> !r
  %u5 = tensor.cast %filled : !r to tensor<*xf64>
  call @printMemrefF64(%u5) : (tensor<*xf64>) -> ()  // prints 15 15

  %a3 = tensor.expand_shape %a [[0], [1, 2]] output_shape [2, 1, 3] : !m into tensor<2x1x3xf64>
  %b3 = tensor.expand_shape %a [[0], [1, 2]] output_shape [2, 3, 1] : !m into tensor<2x3x1xf64>
  %c3 = arith.constant dense<0.5> : tensor<2x1x1xf64>
  %batch = linalg.batch_matmul ins(%a3, %b3 : tensor<2x1x3xf64>, tensor<2x3x1xf64>)
                               outs(%c3 : tensor<2x1x1xf64>) -> tensor<2x1x1xf64>
  %flat = tensor.collapse_shape %batch [[0, 1, 2]] : tensor<2x1x1xf64> into !r
  %u6 = tensor.cast %flat : !r to tensor<*xf64>
  call @printMemrefF64(%u6) : (tensor<*xf64>) -> ()  // prints 14.5 52.75

  %bt = linalg.transpose ins(%b : !t) outs(%m : !m) permutation = [1, 0]
  %rows = linalg.broadcast ins(%v : !v) outs(%m : !m) dimensions = [0]
  %most = linalg.max ins(%bt, %rows : !m, !m) outs(%m : !m) -> !m
  %less = linalg.map { arith.subf } ins(%most, %a : !m, !m) outs(%m : !m)
  %squares = arith.mulf %less, %less : !m
  %u7 = tensor.cast %squares : !m to tensor<*xf64>
  call @printMemrefF64(%u7) : (tensor<*xf64>) -> ()  // prints 1 25 0 4 6.25 1

  %cube = tensor.expand_shape %squares [[0, 1], [2]] output_shape [1, 2, 3] : !m into tensor<1x2x3xf64>
  %room = tensor.empty() : tensor<3x1x2xf64>
  %turned = linalg.transpose ins(%cube : tensor<1x2x3xf64>) outs(%room : tensor<3x1x2xf64>) permutation = [2, 0, 1]
  %u8 = tensor.cast %turned : tensor<3x1x2xf64> to tensor<*xf64>
  call @printMemrefF64(%u8) : (tensor<*xf64>) -> ()  // prints 1 4 25 6.25 0 1

  %negated = linalg.reduce { arith.subf } ins(%a : !m) outs(%r0 : !r) dimensions = [1]
  %least = linalg.reduce ins(%b : !t) outs(%negated : !r) dimensions = [0] (%in: f64, %so_far: f64) {
    %next = arith.minimumf %in, %so_far : f64
    linalg.yield %next : f64
  }
  %u9 = tensor.cast %least : !r to tensor<*xf64>
  call @printMemrefF64(%u9) : (tensor<*xf64>) -> ()  // prints -2 -10.5

  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %corner = tensor.extract_slice %a[0, %c1] [2, 2] [1, 1] : !m to !s
  %power = scf.for %i = %c1 to %c4 step %c2 iter_args(%p = %corner) -> (!s) {
    %column = tensor.extract_slice %p[0, 1] [2, 1] [1, 1] : !s to !r
    %whole = arith.index_cast %i : index to i64
    %step = arith.sitofp %whole : i64 to f64
    %start = linalg.fill ins(%step : f64) outs(%r : !r) -> !r
    %changed = linalg.matvec ins(%corner, %column : !s, !r) outs(%start : !r) -> !r
    %next = tensor.insert_slice %changed into %p[1, 0] [1, 2] [1, 1] : !r into !s
    scf.yield %next : !s
  }
  %u10 = tensor.cast %power : !s to tensor<*xf64>
  call @printMemrefF64(%u10) : (tensor<*xf64>) -> ()  // prints -2 3 112.5 235.5
  return
}

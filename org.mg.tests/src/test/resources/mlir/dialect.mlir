// The mg dialect, as a person writes it.
!matrix = tensor<2x3xf64>
!any = tensor<?x?xf64>

module @sample attributes {note = "ignored"} {
  func.func @main() -> i32 {
    %a = mg.constant dense<[[1.0, -2.0, 3.0], [4.0, 5.0e-01, 6.]]> : !matrix loc("sample.mg":1:9)
    %row = mg.constant dense<[[10.0, 20.0, 30.0]]> : tensor<1x3xf64> loc(#second)
    %wide = mg.broadcast %row : tensor<1x3xf64> -> !matrix
    %sum = mg.add %a, %wide : !matrix, !matrix -> !matrix
    mg.print %sum : !matrix  // prints 11 18 33 14 20.5 36

    %left = mg.scalar %a {op = "sub", value = 10.0 : f64, reversed = true} : !matrix -> !matrix
    %right = mg.scalar %left {value = 2.0, op = "div"} : !matrix -> !matrix
    mg.print %right : !matrix  // prints 4.5 6 3.5 3 4.75 2

    %t = mg.transpose %a : !matrix to tensor<3x2xf64>
    %x = tensor.cast %a : !matrix to !any
    %y = tensor.cast %t : tensor<3x2xf64> to !any
    %both:2 = call @later(%x, %y) : (!any, !any) -> (!any, tensor<?x1xf64>)
    mg.print %both#0 : !any  // prints 14 21 21 52.25
    mg.print %both#1 : tensor<?x1xf64>  // prints 3 6

    %cube = mg.reshape %a : !matrix -> tensor<1x2x3xf64>
    %turned = mg.permute %cube {permutation = array<i64: 1, 2, 0>} : tensor<1x2x3xf64> -> tensor<2x3x1xf64>
    %kept = "mg.relu"(%turned) : (tensor<2x3x1xf64>) -> tensor<2x3x1xf64>
    mg.print %kept : tensor<2x3x1xf64>  // prints 1 0 3 4 0.5 6

    %ones = mg.constant dense<1.0> : !matrix
    %mask = mg.ge %a, %ones : !matrix, !matrix -> !matrix
    mg.print %mask : !matrix  // prints 1 0 1 1 0 1

    %status = arith.constant 0 : i32
    return %status : i32
  }

  func.func private @later(%l: !any, %r: !any loc(unknown)) -> (!any, tensor<?x1xf64>) {
    %product = mg.matmul %l, %r : !any, !any -> !any loc(callsite("inner"("a.mg":2:3) at fused["b.mg":4:5]))
    %greatest = mg.reduce %l {axis = 1 : i64, kind = "max"} : !any -> tensor<?x1xf64>
    func.return %product, %greatest : !any, tensor<?x1xf64>
  }
}
#second = loc("sample.mg":2:9)

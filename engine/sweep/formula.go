package sweep

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"slices"

	"conclave/engine/suggest"
)

const longestFormula = 200

// Evaluate works out a formula of numbers, names, brackets and + - * /.
func Evaluate(formula string, names map[string]float64) (float64, error) {
	if len(formula) > longestFormula {
		return 0, fmt.Errorf("a formula has at most %d characters", longestFormula)
	}
	tree, err := parser.ParseExpr(formula)
	if err != nil {
		return 0, errFormula
	}
	return evaluate(tree, names)
}

var errFormula = errors.New("a formula holds only numbers, names, brackets and + - * /")

func evaluate(tree ast.Expr, names map[string]float64) (float64, error) {
	switch tree := tree.(type) {
	case *ast.ParenExpr:
		return evaluate(tree.X, names)
	case *ast.BasicLit:
		if n, numeric := number(tree.Value); numeric {
			return n, nil
		}
	case *ast.Ident:
		if n, known := names[tree.Name]; known {
			return n, nil
		}
		return 0, suggest.Unknown("name in a formula", tree.Name, slices.Sorted(maps.Keys(names)))
	case *ast.BinaryExpr:
		return combine(tree, names)
	}
	return 0, errFormula
}

func combine(tree *ast.BinaryExpr, names map[string]float64) (float64, error) {
	x, err := evaluate(tree.X, names)
	if err != nil {
		return 0, err
	}
	y, err := evaluate(tree.Y, names)
	if err != nil {
		return 0, err
	}
	switch tree.Op {
	case token.ADD:
		return x + y, nil
	case token.SUB:
		return x - y, nil
	case token.MUL:
		return x * y, nil
	case token.QUO:
		return x / y, nil
	default:
		return 0, errFormula
	}
}

// isFormula tells a formula from a setting's plain value: it names the nodes or something varied, or is a sum or
// product with a name in it.
func isFormula(text string, axes []Axis) bool {
	if len(text) > longestFormula {
		return false
	}
	tree, err := parser.ParseExpr(text)
	if err != nil {
		return false
	}
	if name, bare := tree.(*ast.Ident); bare {
		return name.Name == NodesAxis || slices.ContainsFunc(axes, func(a Axis) bool { return a.Name == name.Name })
	}
	for part := range ast.Preorder(tree) {
		if _, named := part.(*ast.Ident); named {
			return true
		}
	}
	return false
}

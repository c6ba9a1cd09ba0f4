use naga::back::{hlsl, msl};
use naga::valid::{Capabilities, GlobalUse, ModuleInfo, ValidationFlags, Validator};
use naga::{AddressSpace, Block, Module, Statement};

use super::*;
use crate::baked::{ChartRecord, LightingRecord, Material};
use crate::indexed::Picture;
use crate::mesh::{Primitive, Surface};
use crate::passes::Pipelines;
use crate::plan::{LAYER_BYTES, SpriteQuad};

/// Parses and validates with no optional feature.
fn compile(source: &str) -> (Module, ModuleInfo) {
    let module = naga::front::wgsl::parse_str(source)
        .unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));
    let info = Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module);
    let info = info.unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));
    (module, info)
}

fn modules() -> [(Module, ModuleInfo); 3] {
    let [classic, baked] =
        [Shading::Classic, Shading::Baked].map(|it| source(Backend::Metal, Features::empty(), it));
    [&classic, &baked, PRESENT].map(compile)
}

#[test]
fn every_entry_point_translates_for_metal_and_direct3d() {
    for (module, info) in modules() {
        let options = msl::Options { lang_version: (2, 1), ..Default::default() };
        let (_, metal) = msl::write_string(&module, &info, &options, &Default::default()).unwrap();

        let (mut text, options, pipeline) = (String::new(), Default::default(), Default::default());
        let direct3d =
            hlsl::Writer::new(&mut text, &options, &pipeline).write(&module, &info, None);

        let metal = Vec::from_iter(metal.entry_point_names.into_iter().map(Result::unwrap));
        let direct3d = direct3d.unwrap().entry_point_names.into_iter().map(Result::unwrap);
        assert_eq!([metal.len(), direct3d.count()], [module.entry_points.len(); 2]);
    }
}

#[test]
fn every_entry_point_is_in_some_pipeline() {
    for (shading, (module, _)) in [Shading::Classic, Shading::Baked].into_iter().zip(modules()) {
        let states = Pipelines::all().filter_map(|(_, program)| program.state(shading));
        let used = Vec::from_iter(states.flat_map(|state| [state.vertex, state.fragment]));
        for entry in &module.entry_points {
            assert!(used.contains(&entry.name.as_str()), "{}", entry.name);
        }
    }
}

fn discards(module: &Module, block: &Block) -> bool {
    block.iter().any(|statement| match statement {
        Statement::Kill => true,
        Statement::Block(inner) => discards(module, inner),
        Statement::If { accept: a, reject: b, .. }
        | Statement::Loop { body: a, continuing: b, .. } => {
            discards(module, a) || discards(module, b)
        }
        Statement::Switch { cases, .. } => cases.iter().any(|case| discards(module, &case.body)),
        Statement::Call { function, .. } => discards(module, &module.functions[*function].body),
        _ => false,
    })
}

#[test]
fn no_shader_both_discards_and_writes_storage() {
    let mut counts = [0; 2];
    for (module, info) in modules() {
        for (index, entry) in module.entry_points.iter().enumerate() {
            let writes = module.global_variables.iter().any(|(handle, variable)| {
                matches!(variable.space, AddressSpace::Storage { .. })
                    && info.get_entry_point(index)[handle].contains(GlobalUse::WRITE)
            });
            let discards = discards(&module, &entry.function.body);
            assert!(!(writes && discards), "{}", entry.name);
            counts = [counts[0] + u32::from(writes), counts[1] + u32::from(discards)];
        }
    }
    assert!(counts.iter().all(|&count| count > 0), "the test sees {counts:?} of each");
}

#[test]
fn records_are_the_same_size_in_both_languages() {
    let [_, (module, _), _] = modules();
    for (name, size) in [
        ("ChartRecord", size_of::<ChartRecord>()),
        ("Layer", LAYER_BYTES),
        ("LightingRecord", size_of::<LightingRecord>()),
        ("Material", size_of::<Material>()),
        ("Picture", size_of::<Picture>()),
        ("Primitive", size_of::<Primitive>()),
        ("SpriteQuad", size_of::<SpriteQuad>()),
        ("Surface", size_of::<Surface>()),
    ] {
        let mut types = module.types.iter().map(|(_, found)| found);
        let twin = types.find(|found| found.name.as_deref() == Some(name)).unwrap();
        assert_eq!(twin.inner.size(module.to_ctx()) as usize, size, "{name}");
    }
}

#[test]
fn the_lighting_fits_in_the_smallest_uniform_block_that_gl_allows() {
    assert!(size_of::<LightingRecord>() <= 16 << 10);
}

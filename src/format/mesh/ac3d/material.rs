//! Materials: one `MATERIAL` line in version b, a `MAT` ... `ENDMAT` block in version c.

use glam::Vec3;

use crate::diag::Diagnostic;
use crate::format::lines::Lines;
use crate::format::mesh::ImportedMaterial;
use crate::limits;

pub fn read_line(lines: &mut Lines) -> Result<ImportedMaterial, Diagnostic> {
    let mut material = ImportedMaterial {
        name: lines.name().to_owned(),
        ..ImportedMaterial::default()
    };
    while let Some(word) = lines.word() {
        read_field(word, lines, &mut material)?;
    }
    Ok(material)
}

pub fn read_block(lines: &mut Lines) -> Result<ImportedMaterial, Diagnostic> {
    let mut material = ImportedMaterial {
        name: lines.name().to_owned(),
        ..ImportedMaterial::default()
    };
    loop {
        lines.expect_line("ENDMAT")?;
        match lines.expect_word("ENDMAT")? {
            "ENDMAT" => return Ok(material),
            "data" => _ = read_data(lines)?,
            field => read_field(field, lines, &mut material)?,
        }
    }
}

fn read_field(
    field: &str,
    lines: &mut Lines,
    material: &mut ImportedMaterial,
) -> Result<(), Diagnostic> {
    match field {
        "rgb" => material.color = lines.color()?,
        "emis" => {
            material.emission = lines.color()?;
            material.is_emission_modulated = material.emission != Vec3::ZERO;
        }
        "trans" => material.opacity = (1.0 - lines.number()? as f32).clamp(0.0, 1.0),
        // Ambient and specular colour and shininess mean nothing under baked light.
        _ => {}
    }
    Ok(())
}

/// The text after `data n`. Exporters miscount it, so whole lines are taken until `n` is reached.
pub fn read_data(lines: &mut Lines) -> Result<String, Diagnostic> {
    let mut data = String::new();
    let mut remaining = lines.count("the length of the data", limits::FILE_BYTES as usize)?;
    while remaining > 0 {
        let line = lines
            .raw_line()
            .ok_or_else(|| lines.problem("the file ends inside `data`"))?;
        remaining = remaining.saturating_sub(line.len() + 1);
        data.extend([line, "\n"]);
    }
    Ok(data)
}
